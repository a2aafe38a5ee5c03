// The parts of a check that a ruleset gives as expressions: distances, facts and findings of its own.

#include "rules/checks/survey.hpp"
#include "rules/contact/contact.hpp"
#include "rules/movement/halting_places.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/sight.hpp"

#include <future>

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

Finding failure_of(const Survey& survey, Subject subject, const expr::Error& error) {
    const bool unknown = dynamic_cast<const expr::Unknown*>(&error) != nullptr;
    return {.code = unknown ? code::missing_value : code::rule_failed,
            .severity = unknown ? Severity::Warning : Severity::Error,
            .subjects = {survey.battle.id_of(subject)},
            .message = failure_sentence(survey.ruleset, survey.battle.name_of(subject), error)};
}

void find_facts(const PieceScope& scope, FactValues& facts) {
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (scope.ruleset().facts[i].of == scope.subject()->holder) {
            const FactRule& rule = scope.rule_for(i);
            const expr::Value value = scope.fact(i, &rule);
            facts[i] = {value.number,
                        rule.citation.origin == Origin::Assumed || rule.assumed_when.value(scope).is_true(),
                        value.known};
        }
    }
}

void note_wading(const Ruleset& ruleset, const Unit& unit, std::vector<Finding>& findings) {
    for (const std::string& id : unit.this_turn.waded) {
        if (const TerrainType* type = ruleset.terrain.find(id)) {
            findings.push_back(finding_on(unit, code::no_crossing, messages::wades(unit, type->name),
                                          type->citation_of("needs_crossing"), Severity::Warning));
            findings.back().detail = id;
        }
    }
}

void raise_own_findings(const Survey& survey, const PieceScope& scope, std::vector<Finding>& findings) {
    const Subject subject = *scope.subject();
    const auto raise = [&](const Entry& rule, const Sentence& says) {
        findings.push_back(
            {rule.id, Severity::Warning, {survey.battle.id_of(subject)}, scope.say(says), rule.citation});
    };
    if (subject.holder == Holder::Unit) {
        const Unit& unit = *survey.battle.units[subject.index];
        for (const std::string& id : unit.this_turn.notes) {
            if (const MoveNote* note = survey.ruleset.movement.notes.find(id)) {
                raise(*note, note->says);
            }
        }
        note_wading(survey.ruleset, unit, findings);
    }
    note_forbidden_halt(scope, findings);
    for (const FindingRule& rule : survey.ruleset.findings) {
        if (rule.when && rule.of == subject.holder && rule.when->holds(scope)) {
            raise(rule, rule.says);
        }
    }
}

/// Throws if an expression fails that the lists of contacts, sight or the rules of command rest on. Those go on with
/// the least value, so the finding is what tells of it.
void try_supporting_rules(const Survey& survey, const PieceScope& scope) {
    const auto [holder, index] = *scope.subject();
    if (holder == Holder::Unit && is_engaged(survey.ruleset, *survey.battle.units[index])) {
        std::ignore = ranks_that_fight(scope);
    }
    if (holder != Holder::Side) {
        std::ignore = stature_of(survey.ruleset, survey.battle, survey.report, *scope.subject());
    }
    if (holder != Holder::Character) {
        return;
    }
    for (const std::string* id : {&survey.ruleset.capacity, &survey.ruleset.precedence}) {
        if (const Attribute* stat = survey.ruleset.attributes.find(*id); stat && !stat->usual.constant()) {
            std::ignore = PieceScope(survey.ruleset, *survey.battle.characters[index]).attribute(*stat);
        }
    }
}

/// What the expressions make of one piece or side.
struct Assessment {
    FactValues facts;
    std::vector<Finding> findings;
    Bounds looked;
};

/// Sides are numbered after the pieces.
Subject subject_numbered(const Survey& survey, std::size_t number) {
    if (survey.is_unit(number)) {
        return {Holder::Unit, number};
    }
    return number < survey.piece_count() ? Subject{Holder::Character, number - survey.report.units.size()}
                                         : Subject{Holder::Side, number - survey.piece_count()};
}

Assessment assess(const Survey& survey, const World& world, std::size_t number) {
    const Subject subject = subject_numbered(survey, number);
    const PieceScope scope(world, subject);
    Assessment result{FactValues(survey.ruleset.facts.size())};
    world.looked = subject.holder == Holder::Side ? Bounds() : survey.place(number);
    try {
        find_facts(scope, result.facts);
        raise_own_findings(survey, scope, result.findings);
        try_supporting_rules(survey, scope);
    } catch (const expr::Error& error) {
        result.findings.push_back(failure_of(survey, subject, error));
    }
    result.looked = world.looked;
    return result;
}

/// The assessments from `first` on, and how many pieces they looked at.
std::pair<std::vector<Assessment>, std::size_t> assess_from(const Survey& survey, std::size_t first) {
    const World world(survey.ruleset, survey.battle, survey.report);
    std::vector<Assessment> all;
    for (std::size_t number = first; number < survey.piece_count(); ++number) {
        all.push_back(assess(survey, world, number));
    }
    return {std::move(all), world.looked_at()};
}

} // namespace

Message failure_sentence(const Ruleset& ruleset, const std::string& name, const expr::Error& error) {
    return messages::rule_failed(name, explained(ruleset, error));
}

std::array<const expr::Expression*, 4> distances_of(const Ruleset& ruleset) {
    const auto& brigade = ruleset.brigade;
    return {brigade && brigade->unit_distance ? &*brigade->unit_distance : nullptr,
            brigade && brigade->leader_distance ? &*brigade->leader_distance : nullptr,
            ruleset.radius ? &ruleset.radius->distance : nullptr,
            ruleset.minimum_gap ? &ruleset.minimum_gap->distance : nullptr};
}

void find_ranges(Survey& survey) {
    const Ranges constant = constant_ranges(survey.ruleset);
    if (has_constant_ranges(survey.ruleset)) {
        std::ranges::for_each(survey.report.units, [&](UnitReport& unit) { unit.ranges = constant; });
        return;
    }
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
            survey.add(failure_of(survey, {Holder::Unit, unit}, error));
        }
        if (survey.report.units[unit].ranges != ranges) {
            survey.report.units[unit].ranges = ranges;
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

void judge_own_findings(Survey& survey) {
    const World world(survey);
    survey.run(Pass::OwnFindings, survey.piece_count() + survey.battle.sides.size(), [&](std::size_t number) {
        const Subject subject = subject_numbered(survey, number);
        world.looked = subject.holder == Holder::Side ? Bounds() : survey.place(number);
        try {
            raise_own_findings(survey, PieceScope(world, subject), survey.report.findings);
        } catch (const expr::Error& error) {
            survey.add(failure_of(survey, subject, error));
        }
        return world.looked;
    });
}

void judge_by_expressions(Survey& survey) {
    Report& report = survey.report;
    const World world(survey);
    const std::size_t pieces = survey.piece_count();
    report.side_facts.resize(survey.battle.sides.size());
    // In a large battle another thread assesses the later pieces meanwhile.
    const std::size_t half = pieces / 2;
    std::future<std::pair<std::vector<Assessment>, std::size_t>> helper;
    if (pieces >= worth_a_thread && !survey.remembers(Pass::Facts)) {
        helper = std::async(std::launch::async, assess_from, std::cref(survey), half);
    }
    std::vector<Assessment> ready;
    survey.run(Pass::Facts, pieces + report.side_facts.size(), [&](std::size_t number) {
        if (number == half && helper.valid()) {
            // Past the limit, who is refused must not depend on how the work was shared.
            if (auto [later, count] = helper.get(); survey.looked_at + count <= limits::pieces_looked_at) {
                ready = std::move(later);
                survey.looked_at += count;
            }
        }
        Assessment own =
            !ready.empty() && number < pieces ? std::move(ready[number - half]) : assess(survey, world, number);
        const auto [holder, index] = subject_numbered(survey, number);
        FactValues& facts = holder == Holder::Unit   ? report.units[index].facts
                            : holder == Holder::Side ? report.side_facts[index]
                                                     : report.characters[index].facts;
        facts = std::move(own.facts);
        std::ranges::move(own.findings, std::back_inserter(report.findings));
        return own.looked;
    });
}

} // namespace sandtable::rules
