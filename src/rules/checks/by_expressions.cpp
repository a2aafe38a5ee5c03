// The parts of a check that a ruleset gives as expressions: distances, facts and findings of its own.

#include "rules/checks/survey.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::rules {
namespace {

constexpr std::array parts_of_ranges{&Ranges::to_unit, &Ranges::to_leader, &Ranges::radius, &Ranges::gap};

bool has_constant_ranges(const Ruleset& ruleset) {
    return std::ranges::all_of(distances_of(ruleset),
                               [](const expr::Expression* each) { return !each || each->constant(); });
}

Ranges constant_ranges(const Ruleset& ruleset) {
    Ranges ranges;
    const auto distances = distances_of(ruleset);
    for (std::size_t i = 0; i < distances.size(); ++i) {
        if (distances.at(i) && distances.at(i)->constant()) {
            ranges.*parts_of_ranges.at(i) = *distances.at(i)->constant();
        }
    }
    return ranges;
}

void add_failure(Survey& survey, Subject subject, const expr::Error& error) {
    const bool unknown = dynamic_cast<const expr::Unknown*>(&error) != nullptr;
    survey.add({.code = unknown ? code::missing_value : code::rule_failed,
                .severity = unknown ? Severity::Warning : Severity::Error,
                .subjects = {survey.battle.id_of(subject)},
                .message = messages::rule_failed(survey.battle.name_of(subject), explained(survey.ruleset, error))});
}

void find_facts(const PieceScope& scope, FactValues& facts) {
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (scope.ruleset().facts[i].of == scope.subject()->holder) {
            const FactRule& rule = scope.rule_for(i);
            const expr::Value value = scope.fact(i);
            facts[i] = {value.number,
                        rule.citation.origin == Origin::Assumed || rule.assumed_when.value(scope).is_true(),
                        value.known};
        }
    }
}

void note_wading(Survey& survey, const Unit& unit) {
    for (const std::string& id : unit.this_turn.waded) {
        if (const TerrainType* type = survey.ruleset.terrain.find(id)) {
            survey.add(finding_on(unit, code::no_crossing, messages::wades(unit, type->name),
                                  type->citation_of("needs_crossing"), Severity::Warning));
            survey.report.findings.back().detail = id;
        }
    }
}

void raise_own_findings(Survey& survey, const PieceScope& scope) {
    const Subject subject = *scope.subject();
    const auto raise = [&](const Entry& rule, const Sentence& says) {
        survey.add({rule.id, Severity::Warning, {survey.battle.id_of(subject)}, scope.say(says), rule.citation});
    };
    if (subject.holder == Holder::Unit) {
        const Unit& unit = *survey.battle.units[subject.index];
        for (const std::string& id : unit.this_turn.notes) {
            if (const MoveNote* note = survey.ruleset.movement.notes.find(id)) {
                raise(*note, note->says);
            }
        }
        note_wading(survey, unit);
    }
    for (const FindingRule& rule : survey.ruleset.findings) {
        if (rule.when && rule.of == subject.holder && rule.when->holds(scope)) {
            raise(rule, rule.says);
        }
    }
}

} // namespace

std::array<const expr::Expression*, 4> distances_of(const Ruleset& ruleset) {
    const auto& brigade = ruleset.brigade;
    return {brigade && brigade->unit_distance ? &*brigade->unit_distance : nullptr,
            brigade && brigade->leader_distance ? &*brigade->leader_distance : nullptr,
            ruleset.radius ? &ruleset.radius->distance : nullptr,
            ruleset.minimum_gap ? &ruleset.minimum_gap->distance : nullptr};
}

void find_ranges(Survey& survey) {
    const Ranges constant = constant_ranges(survey.ruleset);
    const auto distances = distances_of(survey.ruleset);
    const World world(survey);
    survey.run(Pass::Ranges, survey.report.units.size(), [&](std::size_t unit) {
        Ranges ranges = constant;
        world.looked = survey.place(unit);
        try {
            for (std::size_t i = 0; i < distances.size(); ++i) {
                if (distances.at(i) && !distances.at(i)->constant()) {
                    const double distance = (*distances.at(i))(PieceScope(world, {Holder::Unit, unit}));
                    ranges.*parts_of_ranges.at(i) = std::clamp(distance, 0.0, limits::length);
                }
            }
        } catch (const expr::Error& error) {
            add_failure(survey, {Holder::Unit, unit}, error);
        }
        if (std::exchange(survey.report.units[unit].ranges, ranges) != ranges) {
            survey.disturb(survey.place(unit));
        }
        return world.looked;
    });
}

Ranges strictest_ranges(const Ruleset& ruleset, const Battle& battle) {
    Ranges strictest = constant_ranges(ruleset);
    if (!has_constant_ranges(ruleset)) {
        const Survey survey(ruleset, battle);
        for (const UnitReport& unit : survey.report.units) {
            strictest = {std::min(strictest.to_unit, unit.ranges.to_unit),
                         std::min(strictest.to_leader, unit.ranges.to_leader),
                         std::min(strictest.radius, unit.ranges.radius), std::max(strictest.gap, unit.ranges.gap)};
        }
    }
    return strictest;
}

void judge_by_expressions(Survey& survey) {
    Report& report = survey.report;
    const World world(survey);
    const auto judge = [&](Subject subject, FactValues& facts) {
        const PieceScope scope(world, subject);
        facts.assign(survey.ruleset.facts.size(), {});
        try {
            find_facts(scope, facts);
            raise_own_findings(survey, scope);
        } catch (const expr::Error& error) {
            add_failure(survey, subject, error);
        }
    };
    const std::size_t units = report.units.size();
    const std::size_t pieces = survey.piece_count();
    report.side_facts.resize(survey.battle.sides.size());
    survey.run(Pass::Facts, pieces + report.side_facts.size(), [&](std::size_t i) {
        world.looked = i < pieces ? survey.place(i) : Bounds();
        if (i < units) {
            judge({Holder::Unit, i}, report.units[i].facts);
        } else if (i < pieces) {
            judge({Holder::Character, i - units}, report.characters[i - units].facts);
        } else {
            judge({Holder::Side, i - pieces}, report.side_facts[i - pieces]);
        }
        return world.looked;
    });
}

} // namespace sandtable::rules
