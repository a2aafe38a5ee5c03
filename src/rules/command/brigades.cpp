#include "rules/checks/close_calls.hpp"
#include "sandtable/model/messages/command.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::rules {
namespace {

using UnitNumbers = std::vector<std::size_t>;

struct Nearest {
    std::size_t unit = 0;
    Segment line;
};

/// The distances within one character's brigade, once its make-up has been found sound.
class BrigadeDistances {
public:
    BrigadeDistances(Survey& survey, std::size_t commander, UnitNumbers on_table)
        : survey_(survey), rules_(*survey.ruleset.brigade), commander_(commander),
          character_(*survey.battle.characters[commander]), members_(std::move(on_table)) {}

    /// The members that are under his control.
    UnitNumbers judge() {
        std::vector<UnitNumbers> groups{members_};
        if (rules_.unit_distance && members_.size() > 1) {
            groups = linked_groups();
            drop_stragglers(groups);
        }
        UnitNumbers remaining = excused_;
        for (const UnitNumbers& group : groups) {
            remaining.insert(remaining.end(), group.begin(), group.end());
        }
        if (remaining.empty() || leader().empty() || !leader_in_range(remaining)) {
            return {};
        }
        if (groups.size() > 1) {
            warn_of_split(groups);
        }
        return remaining;
    }

private:
    [[nodiscard]] const Footprint& leader() const { return survey_.report.characters[commander_].footprint; }
    [[nodiscard]] const Unit& unit(std::size_t number) const { return *survey_.battle.units[number]; }

    [[nodiscard]] const Ranges& ranges(std::size_t number) const { return survey_.report.units[number].ranges; }
    /// Two units hang together if either is as near as it needs to be.
    [[nodiscard]] double limit_between(std::size_t a, std::size_t b) const {
        return std::max(ranges(a).to_unit, ranges(b).to_unit);
    }

    [[nodiscard]] LimitCheck to_leader(const Nearest& found) const {
        return {code::brigade_leader_gap,     character_, &unit(found.unit), found.line.length(),
                ranges(found.unit).to_leader, found.line};
    }

    /// The nearest of the units that are surely within their range of the commander or, failing that, may be.
    [[nodiscard]] std::optional<Nearest> in_range_of_leader(const UnitNumbers& among) const {
        std::optional<Nearest> best;
        std::pair least(true, unbounded);
        for (const std::size_t number : among) {
            const double range = ranges(number).to_leader;
            const double limit = range + doubt_between(survey_.battle, character_, &unit(number), range);
            const auto line = shortest_line(leader(), survey_.footprint(number), limit);
            const LimitVerdict verdict =
                line ? verdict_on(survey_.battle, to_leader({number, *line})) : LimitVerdict::Broken;
            if (verdict != LimitVerdict::Broken &&
                std::pair(verdict == LimitVerdict::InDoubt, line->length() + noise) < least) {
                least = {verdict == LimitVerdict::InDoubt, line->length()};
                best = Nearest{number, *line};
            }
        }
        return best;
    }

    [[nodiscard]] std::optional<Nearest> nearest(const Footprint& from, const UnitNumbers& among,
                                                 double limit = unbounded) const {
        std::optional<Nearest> best;
        for (const std::size_t other : among) {
            const Footprint& to = survey_.footprint(other);
            if (const auto line = &to == &from ? std::nullopt : shortest_line(from, to, limit)) {
                limit = line->length() - noise;
                best = Nearest{other, *line};
            }
        }
        return best;
    }

    /// The gap between two members, if the verdict on it is the one that is wanted.
    [[nodiscard]] std::optional<LimitCheck> gap_that_is(LimitVerdict wanted, std::size_t a, std::size_t b) const {
        const double limit = limit_between(a, b);
        const auto line = shortest_line(survey_.footprint(a), survey_.footprint(b),
                                        limit + doubt_between(survey_.battle, unit(a), &unit(b), limit));
        if (!line) {
            return std::nullopt;
        }
        const LimitCheck gap{code::brigade_gap, unit(a), &unit(b), line->length(), limit, line};
        return verdict_on(survey_.battle, gap) == wanted ? std::optional(gap) : std::nullopt;
    }

    /// Joins the groups that only a gap in doubt divides, and asks for those gaps on which the verdict hangs.
    void give_benefit_of_doubt(std::vector<UnitNumbers>& groups) {
        const auto joins = [&](const UnitNumbers& first, const UnitNumbers& second) {
            for (const std::size_t a : first) {
                for (const std::size_t b : second) {
                    if (const auto gap = gap_that_is(LimitVerdict::InDoubt, a, b)) {
                        survey_.report.links.push_back({commander_, *gap->line, gap->limit});
                        if (rules_.chain == Chain::Unbroken || first.size() == 1 || second.size() == 1) {
                            report_doubt(survey_, *gap);
                        }
                        return true;
                    }
                }
            }
            return false;
        };
        for (std::size_t first = 0; first < groups.size(); ++first) {
            for (std::size_t second = first + 1; second < groups.size(); ++second) {
                if (joins(groups[first], groups[second])) {
                    std::ranges::copy(groups[second], std::back_inserter(groups[first]));
                    groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(second));
                    second = first;
                }
            }
        }
    }

    /// The members in groups that hang together, with a link for each step that joins two groups.
    std::vector<UnitNumbers> linked_groups() {
        double reach = 0;
        for (const std::size_t number : members_) {
            reach = std::max(reach, ranges(number).to_unit);
        }
        std::vector<UnitNumbers> groups;
        std::vector<bool> reached(members_.size());
        for (std::size_t start = 0; start < members_.size(); ++start) {
            if (reached[start]) {
                continue;
            }
            reached[start] = true;
            UnitNumbers& group = groups.emplace_back(1, members_[start]);
            for (std::size_t next = 0; next < group.size(); ++next) {
                const Bounds near = survey_.footprint(group[next])
                                        .bounds()
                                        .grown(reach + doubt_over(reach, survey_.most_doubt) + noise);
                for (std::size_t other = start + 1; other < members_.size(); ++other) {
                    if (reached[other] || !near.meets(survey_.footprint(members_[other]).bounds())) {
                        continue;
                    }
                    if (const auto gap = gap_that_is(LimitVerdict::Kept, group[next], members_[other])) {
                        reached[other] = true;
                        group.push_back(members_[other]);
                        survey_.report.links.push_back({commander_, *gap->line, gap->limit});
                    }
                }
            }
        }
        if (survey_.most_doubt > 0) {
            give_benefit_of_doubt(groups);
        }
        return groups;
    }

    void report_gap(std::size_t number, const UnitNumbers& others, const Wording<4>& wording, std::string_view rule) {
        const Nearest found = *nearest(survey_.footprint(number), others);
        const double limit = limit_between(number, found.unit);
        survey_.report.links.push_back({commander_, found.line, limit});
        const auto accepted_for = [&](std::size_t end) {
            return is_accepted(survey_.battle, {.code = code::brigade_gap,
                                                .subjects = {unit(end).id},
                                                .measured = found.line.length(),
                                                .limit = limit});
        };
        // A gap is the same gap from its other end.
        if (accepted_for(found.unit) && !accepted_for(number)) {
            excused_.push_back(number);
            return;
        }
        survey_.add_measured(
            {.code = code::brigade_gap,
             .subjects = {unit(number).id},
             .message = wording(unit(number), Measured{found.line.length(), limit}, character_, Stated{limit}),
             .citation = rules_.citation_of(rule),
             .measured = found.line.length(),
             .limit = limit,
             .line = found.line},
            {&unit(number), &unit(found.unit)});
        if (survey_.last_is_accepted()) {
            excused_.push_back(number);
        }
    }

    void drop_stragglers(std::vector<UnitNumbers>& groups) {
        std::erase_if(groups, [&](const UnitNumbers& group) {
            if (group.size() == 1) {
                report_gap(group.front(), members_, messages::far_from_brigade, "unit_distance");
            }
            return group.size() == 1;
        });
        // The main body is the largest group that he is with or, if he is with none, the largest of all.
        std::ranges::stable_sort(groups, std::greater(), [&](const UnitNumbers& group) {
            return std::pair(in_range_of_leader(group).has_value(), group.size());
        });
        if (rules_.chain != Chain::Unbroken) {
            return;
        }
        for (; groups.size() > 1; groups.pop_back()) {
            for (const std::size_t number : groups.back()) {
                report_gap(number, groups.front(), messages::far_from_main_body, "chain");
            }
        }
    }

    bool leader_in_range(const UnitNumbers& remaining) {
        if (!rules_.leader_distance) {
            return true;
        }
        const std::optional<Nearest> in_range = in_range_of_leader(remaining);
        const Nearest found = in_range ? *in_range : *nearest(leader(), remaining);
        const double limit = ranges(found.unit).to_leader;
        survey_.report.links.push_back({commander_, found.line, limit});
        if (keeps_limit(survey_, to_leader(found))) {
            return true;
        }
        survey_.add_measured({.code = code::brigade_leader_gap,
                              .subjects = {character_.id},
                              .message = (remaining.size() < members_.size() ? messages::leader_far_from_rest
                                                                             : messages::leader_far_from_brigade)(
                                  character_, Measured{found.line.length(), limit}, unit(found.unit), Stated{limit}),
                              .citation = rules_.citation_of("leader_distance"),
                              .measured = found.line.length(),
                              .limit = limit,
                              .line = found.line},
                             {&character_, &unit(found.unit)});
        return survey_.last_is_accepted();
    }

    void warn_of_split(const std::vector<UnitNumbers>& groups) {
        std::optional<Nearest> closest;
        for (const std::size_t number : groups[1]) {
            const double best = closest ? closest->line.length() : unbounded;
            if (const auto found = nearest(survey_.footprint(number), groups[0], best)) {
                closest = found;
            }
        }
        const double limit = ranges(closest->unit).to_unit;
        Finding finding = finding_on(
            character_, code::brigade_split,
            messages::brigade_split(character_, groups.size(), Measured{closest->line.length(), limit}, Stated{limit}),
            Citation{Origin::Ruling, rules_.citation.where}, Severity::Warning);
        finding.line = closest->line;
        finding.measured = closest->line.length();
        finding.limit = limit;
        survey_.add(std::move(finding));
    }

    Survey& survey_;
    const BrigadeRules& rules_;
    std::size_t commander_;
    const Character& character_;
    UnitNumbers members_;
    UnitNumbers excused_; ///< Too far off, but the umpire lets that stand.
};

void judge_brigade(Survey& survey, std::size_t commander) {
    const Character& character = *survey.battle.characters[commander];
    const CharacterReport& entry = survey.report.characters[commander];
    std::vector<const Unit*> willing;
    UnitNumbers on_table;
    for (const std::size_t number : entry.members) {
        const Unit& unit = *survey.battle.units[number];
        if (auto objection = brigade_objection(survey.ruleset, character, unit)) {
            survey.add(std::move(*objection));
            if (!survey.last_is_accepted()) {
                continue;
            }
        }
        willing.push_back(&unit);
        if (unit.on_table()) {
            on_table.push_back(number);
        }
    }
    std::vector<Finding> faults = composition_faults(survey.ruleset, character, willing);
    const bool sound =
        std::ranges::all_of(faults, [&](const Finding& fault) { return is_accepted(survey.battle, fault); });
    for (Finding& fault : faults) {
        // Nobody joins a brigade in battle, so only losses can have left it too small or wrongly mixed.
        if (survey.battle.stage && fault.code != code::command_capacity) {
            fault.severity = Severity::Warning;
        }
        survey.report.findings.push_back(std::move(fault));
    }
    Survey::Command& command = survey.commands[commander];
    command.willing = static_cast<int>(willing.size());
    command.controlled = sound ? BrigadeDistances(survey, commander, std::move(on_table)).judge() : UnitNumbers();
}

void reach_by_radius(Survey& survey, std::size_t commander, std::size_t number) {
    const Character& character = *survey.battle.characters[commander];
    const Unit& unit = *survey.battle.units[number];
    UnitReport& entry = survey.report.units[number];
    if (entry.control != Control::None) {
        return;
    }
    const std::optional<Segment>& line = survey.line_to(commander, number);
    if (!line) {
        return;
    }
    if (const auto objection = brigade_objection(survey.ruleset, character, unit)) {
        // Within his brigade, the objection is an error already.
        if (!survey.ruleset.brigade || unit.brigade != character.id) {
            survey.add(
                finding_on(unit, code::out_of_command, objection->message, objection->citation, Severity::Warning));
        }
        return;
    }
    survey.report.links.push_back({commander, *line, entry.ranges.radius});
    if (keeps_limit(survey, {code::out_of_command, unit, &character, line->length(), entry.ranges.radius, line})) {
        entry.control = Control::Brigade;
        entry.controller = commander;
        return;
    }
    survey.out_of_reach.emplace_back(number, survey.report.links.back());
}

} // namespace

void judge_brigades(Survey& survey) {
    survey.begin_command();
    const std::size_t commanders = survey.ruleset.brigade ? survey.battle.characters.size() : 0;
    survey.run(Pass::Brigades, commanders, [&](std::size_t commander) {
        judge_brigade(survey, commander);
        return survey.place_of_brigade(commander);
    });
    for (std::size_t commander = 0; commander < commanders; ++commander) {
        survey.report.characters[commander].capacity_used = survey.commands[commander].willing;
        for (const std::size_t number : survey.commands[commander].controlled) {
            survey.report.units[number].control = Control::Brigade;
            survey.report.units[number].controller = commander;
        }
    }
}

void report_out_of_reach(Survey& survey, Severity severity) {
    if (severity_of(survey.ruleset, {.code = code::out_of_command, .severity = Severity::Warning}) != severity) {
        return;
    }
    for (const auto& [number, link] : survey.out_of_reach) {
        const Character& character = *survey.battle.characters[link.commander];
        const Unit& unit = *survey.battle.units[number];
        const double length = link.line.length();
        survey.add_measured(
            {.code = code::out_of_command,
             .severity = Severity::Warning,
             .subjects = {unit.id},
             .message = messages::outside_radius(unit, Measured{length, link.limit}, character, Stated{link.limit}),
             .citation = survey.ruleset.radius->citation,
             .measured = length,
             .limit = link.limit,
             .line = link.line},
            {&unit, &character});
    }
}

void judge_command_radius(Survey& survey) {
    if (!survey.ruleset.radius) {
        return;
    }
    if (survey.ruleset.radius->from == RadiusFrom::Commander) {
        for (std::size_t commander = 0; commander < survey.battle.characters.size(); ++commander) {
            for (const std::size_t number : survey.report.characters[commander].members) {
                reach_by_radius(survey, commander, number);
            }
        }
        return;
    }
    for (const auto& general : survey.report.generals) {
        if (!general) {
            continue;
        }
        for (std::size_t number = 0; number < survey.battle.units.size(); ++number) {
            if (survey.battle.units[number]->side == survey.battle.characters[*general]->side) {
                reach_by_radius(survey, *general, number);
            }
        }
    }
}

} // namespace sandtable::rules
