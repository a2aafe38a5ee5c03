#include "sandtable/rules/check.hpp"

#include "rules/layout/formation_legality.hpp"
#include "rules/movement/excuses.hpp"
#include "rules/scenario/upkeep.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/prices.hpp"
#include "survey.hpp"

namespace sandtable::rules {
namespace {

/// What is wrong with each unit's formation, and the warnings of those that are made.
void judge_formations(Survey& survey) {
    const World world(survey);
    survey.run(Pass::Formations, survey.report.units.size(), [&](std::size_t i) {
        const UnitReport& entry = survey.report.units[i];
        const Unit& unit = *survey.battle.units[i];
        auto findings = std::back_inserter(survey.report.findings);
        world.looked = survey.place(i);
        try {
            if (entry.made && !entry.formation->warn.empty()) {
                std::ranges::move(formation_warnings(unit, *entry.formation, PieceScope(world, {Holder::Unit, i})),
                                  findings);
            }
        } catch (const expr::Error& error) {
            survey.add(rule_failure(survey.ruleset, unit, error));
        }
        std::ranges::copy(entry.findings, findings);
        return world.looked;
    });
}

/// An army is held to its limit until the battle starts. A ruleset may have a finding of its own in place of this.
void judge_points(Survey& survey) {
    const FindingRule* own = survey.ruleset.findings.find(code::over_points);
    for (const Side& side : survey.battle.sides) {
        if (!side.points_limit || survey.battle.turn > 0 || (own && own->when)) {
            continue;
        }
        const Price price = price_of(survey.ruleset, survey.battle.of_side(side.id));
        const double points = price.points.value_or(0);
        if (!within(points, *side.points_limit)) {
            const auto& wording = price.incomplete > 0 ? messages::over_points_at_least : messages::over_points;
            survey.add({.code = code::over_points,
                        .subjects = {side.id},
                        .message = wording(side, format_number(points), format_number(points - *side.points_limit),
                                           format_number(*side.points_limit)),
                        .measured = points,
                        .limit = side.points_limit});
        }
    }
}

void tally(Report& report, const Ruleset& ruleset, const Battle& battle) {
    std::erase_if(report.findings, [&](const Finding& finding) {
        const FindingRule* rule = ruleset.findings.find(finding.code);
        return rule && rule->off;
    });
    for (Finding& finding : report.findings) {
        finding.severity = severity_of(ruleset, finding);
        if (finding.citation && finding.citation->origin == Origin::Assumed) {
            finding.message = finding.message.then(messages::rule_assumed());
        }
        if (is_accepted(battle, finding)) {
            finding.accepted = true;
            finding.severity = Severity::Warning;
        } else if (finding.severity == Severity::Error && is_excused(battle, finding)) {
            finding.message = finding.message.then(messages::left_by_rules());
            finding.severity = Severity::Warning;
        }
        ++(finding.severity == Severity::Error ? report.errors : report.warnings);
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    report.findings.resize(std::min(report.findings.size(), limits::findings));
}

} // namespace

void judge_all(Survey& survey) {
    judge_ids(survey);
    judge_scenario(survey);
    std::vector<Finding>& findings = survey.report.findings;
    const std::ptrdiff_t after_ids = std::ssize(findings);
    judge_placement(survey);
    report_on_command(survey);
    report_out_of_reach(survey, Severity::Warning);
    // A formation's warnings may ask about command, so they are found after it but listed before.
    const std::ptrdiff_t after_command = std::ssize(findings);
    judge_formations(survey);
    std::rotate(findings.begin() + after_ids, findings.begin() + after_command, findings.end());
    judge_by_expressions(survey);
    judge_points(survey);
    tally(survey.report, survey.ruleset, survey.battle);
}

void judge_for_moves(Survey& survey) {
    judge_scenario(survey);
    judge_placement(survey);
    report_on_command(survey);
    judge_formations(survey);
    judge_own_findings(survey);
    tally(survey.report, survey.ruleset, survey.battle);
}

Report check(const Ruleset& ruleset, const Battle& battle) {
    Survey survey(ruleset, battle);
    judge_all(survey);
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
