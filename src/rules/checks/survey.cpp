#include "survey.hpp"

#include "close_calls.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::rules {

namespace {

std::optional<std::size_t> general_of(const Ruleset& ruleset, const Battle& battle, const Side& side) {
    std::optional<std::size_t> best;
    int highest = 0;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        const Character& character = *battle.characters[i];
        if (character.side != side.id) {
            continue;
        }
        if (character.id == side.general) {
            return i;
        }
        if (const int capacity = capacity_of(ruleset, character); !best || capacity > highest) {
            best = i;
            highest = capacity;
        }
    }
    return best;
}

} // namespace

Survey::Survey(const Ruleset& rules, const Battle& state)
    : ruleset(rules), battle(state), tolerance(tolerance_of(rules, state)) {
    std::unordered_map<std::string_view, std::size_t> character_numbers;
    report.characters.resize(battle.characters.size());
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        character_numbers.emplace(battle.characters[i]->id, i);
    }
    report.units.reserve(battle.units.size());
    unit_numbers.reserve(battle.units.size());
    for (const auto& unit : battle.units) {
        const std::size_t number = report.units.size();
        unit_numbers.emplace(unit->id, number);
        report.units.push_back({arrange(ruleset, *unit, tolerance)});
        if (ruleset.has_command_rules()) {
            report.units.back().control = Control::None;
        }
        if (const auto commander = character_numbers.find(unit->brigade); commander != character_numbers.end()) {
            report.characters[commander->second].members.push_back(number);
        }
    }
    std::unordered_map<std::size_t, std::size_t> joined;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        const Character& character = *battle.characters[i];
        CharacterReport& entry = report.characters[i];
        const auto led = unit_numbers.find(character.leads);
        if (character.at) {
            entry.stand = Stand{*character.at, base_of(ruleset, character)};
        } else if (led != unit_numbers.end() && report.units[led->second].at) {
            entry.stand = report.units[led->second].place_of_character(joined[led->second]++);
        }
        if (entry.stand) {
            entry.footprint = Footprint(std::array{Box::at({}, entry.stand->size)}, entry.stand->pose);
        }
    }
    std::vector<Bounds> bounds(piece_count());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        bounds[i] = has_bases(i) ? footprint(i).bounds() : Bounds{};
        most_doubt = std::max(most_doubt, 2 * piece(i).trail.error);
    }
    index = SpatialIndex(bounds);
    for (const Side& side : battle.sides) {
        report.generals.push_back(general_of(ruleset, battle, side));
    }
    find_ranges(*this);
}

const Piece& Survey::piece(std::size_t number) const {
    if (is_unit(number)) {
        return *battle.units[number];
    }
    return *battle.characters[number - report.units.size()];
}

const Footprint& Survey::footprint(std::size_t number) const {
    return is_unit(number) ? report.units[number].footprint : report.characters[number - report.units.size()].footprint;
}

bool Survey::has_bases(std::size_t number) const {
    return is_unit(number) ? report.units[number].at.has_value() : piece(number).at.has_value();
}

void judge_command(Survey& survey) {
    judge_brigades(survey);
    judge_command_radius(survey);
    judge_direct_control(survey);
}

Severity severity_of(const Ruleset& ruleset, const Finding& finding) {
    const FindingRule* rule = ruleset.findings.find(finding.code);
    return rule ? rule->severity : finding.severity;
}

std::optional<double> excess_of(const Finding& finding) {
    return finding.measured && finding.limit ? std::optional(std::abs(*finding.measured - *finding.limit))
                                             : std::nullopt;
}

bool is_accepted(const Battle& battle, const Finding& finding) {
    if (battle.accepted.empty()) {
        return false;
    }
    const auto found = std::ranges::find(battle.accepted, finding.key(), &Acceptance::key);
    return found != battle.accepted.end() && within(excess_of(finding).value_or(0), found->excess.value_or(unbounded));
}

bool Survey::last_is_accepted() const {
    return is_accepted(battle, report.findings.back());
}

void Survey::add_measured(Finding finding, std::initializer_list<const Piece*> measured) {
    std::vector<std::string> assumed;
    for (const Piece* each : measured) {
        if (!each->base && (each->at || unit_numbers.contains(each->id))) {
            assumed.push_back(each->label());
        }
    }
    if (!assumed.empty()) {
        finding.message = finding.message.then(messages::base_assumed(list_of(assumed)));
    }
    const Piece& subject = **measured.begin();
    const double doubt = doubt_between(battle, subject, measured.size() > 1 ? *std::rbegin(measured) : nullptr);
    if (doubt > 0 && excess_of(finding).value_or(unbounded) <= doubt) {
        finding.message = finding.message.then(messages::umpire_measured());
    }
    if (is_closing_up(subject, finding)) {
        finding.message = finding.message.then(messages::time_to_close_up(subject.trail.closing_up->until_turn));
    }
    add(std::move(finding));
}

} // namespace sandtable::rules
