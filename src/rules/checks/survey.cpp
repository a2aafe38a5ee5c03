#include "survey.hpp"

#include "close_calls.hpp"
#include "rules/layout/kept_layouts.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/model/origins.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

#include <future>
#include <numeric>
#include <ranges>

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

/// Whether two lists have the same pieces in the same order, each on its side and in its brigade.
template <class T>
bool is_same_roll(const std::vector<Shared<T>>& one, const std::vector<Shared<T>>& other,
                  std::span<const std::size_t> differing) {
    return one.size() == other.size() && std::ranges::all_of(differing, [&](std::size_t i) {
               if constexpr (requires { one[i]->brigade; }) {
                   if (one[i]->brigade != other[i]->brigade) {
                       return false;
                   }
               }
               return one[i]->id == other[i]->id && one[i]->side == other[i]->side;
           });
}

/// Whether all that a verdict can rest on is the same, apart from the pieces.
bool is_same_scene(const Battle& one, const Battle& other) {
    return static_cast<const Setting&>(one) == other && one.terrain.same_as(other.terrain) &&
           one.accepted == other.accepted && one.calls == other.calls && one.turn == other.turn &&
           one.stage == other.stage && one.record == other.record && one.turn_order == other.turn_order;
}

template <class T>
std::vector<std::size_t> all_numbers(const std::vector<T>& list) {
    std::vector<std::size_t> numbers(list.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace

Survey::Survey(const Ruleset& rules, const Battle& state) : ruleset(rules) {
    lay_out(state);
}

void Survey::forget() {
    memos_.clear();
    looked_at = 0;
}

void Survey::forget_if_worn() {
    if (looked_at > limits::pieces_looked_at / 100) {
        forget();
    }
}

void Survey::disturb(const Bounds& ground) {
    for (auto& [pass, memos] : memos_) {
        memos.disturbed.add(ground);
    }
}

void Survey::call_roll() {
    report = {.units = std::vector<UnitReport>(battle.units.size()),
              .characters = std::vector<CharacterReport>(battle.characters.size())};
    commands.assign(battle.characters.size(), {});
    layouts_.assign(battle.units.size(), nullptr);
    lines_.assign(battle.units.size(), {});
    in_units_.clear();
    std::unordered_map<std::string_view, std::size_t> character_numbers;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        character_numbers.emplace(battle.characters[i]->id, i);
    }
    unit_numbers.clear();
    unit_numbers.reserve(battle.units.size());
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        unit_numbers.emplace(battle.units[i]->id, i);
        if (const auto commander = character_numbers.find(battle.units[i]->brigade);
            commander != character_numbers.end()) {
            report.characters[commander->second].members.push_back(i);
        }
    }
}

void Survey::lay_out(const Battle& state) {
    Numbers new_units = which_differ(battle.units, state.units);
    Numbers new_characters = which_differ(battle.characters, state.characters);
    const bool anew = piece_count() == 0 || tolerance != tolerance_of(ruleset, state) ||
                      !is_same_roll(battle.units, state.units, new_units) ||
                      !is_same_roll(battle.characters, state.characters, new_characters);
    const bool same_scene = !anew && is_same_scene(battle, state);
    if (anew) {
        new_units = all_numbers(state.units);
        new_characters = all_numbers(state.characters);
        hidden_or_fighting_.clear();
    }
    battle = state;
    battle.log = {}; // Whoever adds to it then need not copy it.
    note_hidden_or_fighting(new_units);
    tolerance = tolerance_of(ruleset, battle);
    if (same_scene && new_units.empty() && new_characters.empty()) {
        report.findings = layout_findings_;
        report.errors = report.warnings = 0;
        return;
    }
    if (!same_scene) {
        forget();
    }
    if (anew) {
        call_roll();
    }
    clear_verdicts(anew);

    Numbers changed = new_units;
    lay_out_units(new_units);
    std::ranges::copy(lay_out_characters(new_characters, new_units), std::back_inserter(changed));
    if (anew) {
        std::vector<Bounds> bounds(piece_count());
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            bounds[i] = footprint(i).bounds();
        }
        report.index = SpatialIndex(bounds);
    } else {
        for (const std::size_t number : changed) {
            disturb(place(number));
            report.index.move(number, footprint(number).bounds());
        }
    }

    double doubt = 0;
    const auto add_doubt = [&](std::size_t number) { doubt = std::max(doubt, 2 * piece(number).trail.error); };
    if (most_doubt == 0) { // Then no piece that is unchanged has any.
        std::ranges::for_each(changed, add_doubt);
    } else {
        std::ranges::for_each(std::views::iota(std::size_t{0}, piece_count()), add_doubt);
    }
    std::vector generals = report.generals;
    if (!same_scene || !new_characters.empty()) {
        generals.clear();
        for (const Side& side : battle.sides) {
            generals.push_back(general_of(ruleset, battle, side));
        }
    }
    if (doubt != most_doubt || generals != report.generals) {
        forget();
    }
    most_doubt = doubt;
    report.generals = std::move(generals);
    find_ranges(*this);
    layout_findings_ = report.findings;
}

void Survey::note_hidden_or_fighting(const Numbers& new_units) {
    for (const std::size_t i : new_units) {
        if (battle.units[i]->hidden || is_engaged(ruleset, *battle.units[i])) {
            hidden_or_fighting_.insert(i);
        } else {
            hidden_or_fighting_.erase(i);
        }
    }
}

std::vector<std::size_t> Survey::maybe_hidden_or_fighting(const Forces& state) const {
    Numbers units;
    std::ranges::set_union(
        which_differ(battle.units, state.units),
        std::ranges::subrange(hidden_or_fighting_.begin(), hidden_or_fighting_.lower_bound(state.units.size())),
        std::back_inserter(units));
    return units;
}

void Survey::clear_verdicts(bool anew) {
    report.findings.clear();
    report.links.clear();
    command_findings.reset();
    out_of_reach.clear();
    report.errors = report.warnings = 0;
    if (!anew && !command_was_judged_) {
        return;
    }
    command_was_judged_ = false;
    const auto uncontrolled = ruleset.has_command_rules() ? std::optional(Control::None) : std::nullopt;
    for (UnitReport& entry : report.units) {
        entry.control = uncontrolled;
        entry.controller.reset();
    }
    for (CharacterReport& entry : report.characters) {
        entry.directs.reset();
        entry.capacity_used = 0;
    }
}

void Survey::lay_out_units(std::span<const std::size_t> units) {
    const auto lay = [this](std::span<const std::size_t> some) {
        for (const std::size_t i : some) {
            static_cast<Arrangement&>(report.units[i]) = arrange(ruleset, *battle.units[i], tolerance);
        }
    };
    for (const std::size_t i : units) {
        disturb(place(i));
    }
    if (units.size() < worth_a_thread) {
        for (const std::size_t i : units) {
            if (auto layout = layout_of(ruleset, *battle.units[i], tolerance); layout != layouts_[i]) {
                static_cast<Arrangement&>(report.units[i]) = *layout;
                layouts_[i] = std::move(layout);
            }
        }
        return;
    }
    layouts_.assign(layouts_.size(), nullptr);
    auto helper = std::async(std::launch::async, lay, units.subspan(units.size() / 2));
    lay(units.first(units.size() / 2));
    helper.get();
}

Survey::Numbers Survey::lay_out_characters(const Numbers& new_characters, const Numbers& new_units) {
    Numbers changed;
    std::unordered_map<std::size_t, std::size_t> joined;
    if (!new_characters.empty()) {
        in_units_.clear();
        std::ranges::copy_if(all_numbers(battle.characters), std::back_inserter(in_units_),
                             [this](std::size_t i) { return !battle.characters[i]->at; });
    }
    for (const std::size_t i : new_characters.empty() ? in_units_ : all_numbers(battle.characters)) {
        const Character& character = *battle.characters[i];
        CharacterReport& entry = report.characters[i];
        bool is_new = std::ranges::binary_search(new_characters, i);
        std::optional<Stand> stand;
        if (character.at) {
            stand = is_new ? Stand{*character.at, base_of(ruleset, character)} : entry.stand;
        } else if (const auto host = unit_numbers.find(character.leads);
                   host != unit_numbers.end() && report.units[host->second].at) {
            stand = report.units[host->second].place_of_character(joined[host->second]++, base_of(ruleset, character));
            is_new = is_new || std::ranges::binary_search(new_units, host->second);
        }
        if (is_new || stand != entry.stand) {
            disturb(place(changed.emplace_back(report.units.size() + i)));
            entry.stand = stand;
            entry.footprint = stand ? Footprint(std::array{Box::at({}, stand->size)}, stand->pose) : Footprint();
        }
    }
    return changed;
}

Bounds Survey::place(std::size_t number) const {
    return footprint(number).empty() ? everywhere : footprint(number).bounds();
}

Bounds Survey::place_of_brigade(std::size_t commander) const {
    Bounds all = place(report.units.size() + commander);
    for (const std::size_t member : report.characters[commander].members) {
        all.add(place(member));
    }
    return all;
}

std::shared_ptr<const Arrangement> Survey::layout_for(const Battle& state, std::size_t unit) const {
    const Tolerance wanted = tolerance_of(ruleset, state);
    const bool is_known = unit < layouts_.size() && layouts_[unit] && battle.units[unit].same_as(state.units[unit]) &&
                          wanted == tolerance;
    return is_known ? layouts_[unit] : layout_of(ruleset, *state.units[unit], wanted);
}

const std::optional<Segment>& Survey::line_to(std::size_t character, std::size_t unit) {
    const CharacterReport& from = report.characters[character];
    KnownLine& known = lines_[unit];
    if (!known.unit || known.unit != layouts_[unit] || known.character != from.stand) {
        known = {layouts_[unit], from.stand, shortest_line(from.footprint, report.units[unit].footprint)};
    }
    return known.line;
}

void Survey::note_control() {
    last_control_.resize(remembers_ ? report.units.size() : 0);
    for (std::size_t i = 0; i < last_control_.size(); ++i) {
        const std::pair now(report.units[i].control, report.units[i].controller);
        if (last_control_[i] != now) {
            last_control_[i] = now;
            memos_[Pass::Formations].disturbed.add(place(i));
            memos_[Pass::Facts].disturbed.add(place(i));
            memos_[Pass::OwnFindings].disturbed.add(place(i));
        }
    }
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
    if (survey.command_findings) {
        return;
    }
    std::vector<Finding> earlier = std::exchange(survey.report.findings, {});
    judge_brigades(survey);
    judge_command_radius(survey);
    judge_direct_control(survey);
    survey.note_control();
    survey.command_findings = std::exchange(survey.report.findings, std::move(earlier));
}

void report_on_command(Survey& survey) {
    judge_command(survey);
    std::ranges::copy(*survey.command_findings, std::back_inserter(survey.report.findings));
    report_out_of_reach(survey, Severity::Error);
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
        const auto& note = follows_a_book(ruleset) ? messages::base_assumed : messages::base_usual;
        finding.message = finding.message.then(note(list_of(assumed)));
    }
    const Piece& subject = **measured.begin();
    const double doubt = doubt_between(battle, subject, measured.size() > 1 ? *std::rbegin(measured) : nullptr,
                                       finding.limit.value_or(0));
    if (doubt > 0 && excess_of(finding).value_or(unbounded) <= doubt) {
        finding.message = finding.message.then(messages::umpire_measured());
    }
    if (is_closing_up(subject, finding)) {
        finding.message = finding.message.then(messages::time_to_close_up(subject.trail.closing_up->until_turn));
        if (battle.stage) {
            finding.severity = Severity::Warning;
        }
    }
    add(std::move(finding));
}

} // namespace sandtable::rules
