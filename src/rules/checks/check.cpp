#include "sandtable/rules/check.hpp"

#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/rules/leadership.hpp"
#include "survey.hpp"

namespace sandtable::rules {
namespace {

std::optional<std::size_t> general_of(const Ruleset& ruleset, const Battle& battle, const Side& side) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        const Character& character = *battle.characters[i];
        if (character.side != side.id) {
            continue;
        }
        if (character.id == side.general) {
            return i;
        }
        if (!best || cf_of(ruleset, character) > cf_of(ruleset, *battle.characters[*best])) {
            best = i;
        }
    }
    return best;
}

void find_facts(Survey& survey) {
    const Ruleset& ruleset = survey.ruleset;
    const Surroundings around(survey.battle, survey.report);
    for (std::size_t number = 0; number < survey.battle.units.size(); ++number) {
        const Unit& unit = *survey.battle.units[number];
        UnitReport& entry = survey.report.units[number];
        const UnitScope scope(ruleset, unit, entry.formation, entry.measurements,
                              situation_of(ruleset, survey.battle, survey.report, around, number));
        entry.facts.resize(ruleset.facts.size());
        try {
            for (std::size_t fact = 0; fact < entry.facts.size(); ++fact) {
                const FactRule& rule = scope.rule_for(fact);
                entry.facts[fact] = {scope.fact(fact),
                                     rule.citation.origin == Origin::Assumed || rule.assumed_when.holds(scope)};
            }
            for (const std::string& id : unit.this_turn.notes) {
                if (const MoveNote* note = ruleset.movement.notes.find(id)) {
                    survey.add(finding_on(unit, note->id, scope.say(note->says), note->citation, Severity::Warning));
                }
            }
        } catch (const expr::Error& error) {
            survey.add(rule_failure(unit, error));
        }
    }
}

void tally(Report& report, const Battle& battle) {
    for (Finding& finding : report.findings) {
        if (finding.citation && finding.citation->origin == Origin::Assumed) {
            finding.message = finding.message.then(messages::rule_assumed());
        }
        if (is_accepted(battle, finding)) {
            finding.accepted = true;
            finding.severity = Severity::Warning;
        }
        ++(finding.severity == Severity::Error ? report.errors : report.warnings);
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    report.findings.resize(std::min(report.findings.size(), limits::findings));
}

} // namespace

Report check(const Ruleset& ruleset, const Battle& battle) {
    Survey survey(ruleset, battle);
    for (const Side& side : battle.sides) {
        survey.report.generals.push_back(general_of(ruleset, battle, side));
    }
    judge_ids(survey);
    for (const UnitReport& unit : survey.report.units) {
        std::ranges::copy(unit.findings, std::back_inserter(survey.report.findings));
    }
    judge_placement(survey);
    judge_brigades(survey);
    judge_command_radius(survey);
    judge_direct_control(survey);
    find_facts(survey);
    tally(survey.report, battle);
    return std::move(survey.report);
}

const Footprint* footprint_of(const Battle& battle, const Report& report, std::string_view id) {
    if (const auto unit = battle.unit_index(id)) {
        return &report.units[*unit].footprint;
    }
    const auto character = battle.character_index(id);
    return character ? &report.characters[*character].footprint : nullptr;
}

std::optional<Pose> pose_of(const Battle& battle, const Report& report, std::string_view id) {
    if (const auto unit = battle.unit_index(id)) {
        return report.units[*unit].at;
    }
    const auto character = battle.character_index(id);
    if (character && report.characters[*character].stand) {
        return report.characters[*character].stand->pose;
    }
    return std::nullopt;
}

} // namespace sandtable::rules
