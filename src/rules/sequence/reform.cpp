#include "reform.hpp"
#include "events.hpp"
#include "phases.hpp"
#include "rules/actions/perform.hpp"
#include "rules/dice/taking_tests.hpp"
#include "rules/orders/orders.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "states.hpp"

namespace sandtable::rules {
namespace {

/// Whether every total that gives the result reaches the mark. Unset if some do and some do not.
std::optional<bool> result_reaches(const Test& test, const TestResult& result, int mark, const PieceScope& scope) {
    const double lowest = result.at_least ? (*result.at_least)(scope) : -unbounded;
    if (lowest >= mark) {
        return true;
    }
    const bool ends_below = std::ranges::any_of(test.results, [&](const TestResult& other) {
        return !other.when && other.at_least && (*other.at_least)(scope) > lowest && (*other.at_least)(scope) <= mark;
    });
    if (ends_below || (result.at_most && (*result.at_most)(scope) < mark)) {
        return false;
    }
    return std::nullopt;
}

bool passes_reform_test(Step& step, Subject unit, const act::Roll& roll, const Ids& with) {
    const ReformRules& reform = *step.ruleset.reform;
    const Test& test = *step.ruleset.tests.find(reform.test);
    Occasion occasion = occasion_of(step.world(), unit, test, {});
    occasion.with = with;
    const TakenTest taken = take_test(step, unit, test, roll, occasion);
    if (taken.unfinished) {
        step.battle.units[unit.index].edit().this_turn.tried_reform = false;
        return false;
    }
    const std::optional<bool> passes =
        taken.total ? *taken.total >= *reform.pass
                    : result_reaches(test, *taken.result, *reform.pass, step.scope(unit, occasion));
    if (!passes) {
        Step::reject(messages::reform_needs_total(taken.result->name, *reform.pass));
    }
    if (!*passes) {
        step.log(messages::reform_fails(step.battle.name_of(unit), *reform.pass), {step.battle.id_of(unit)});
    }
    return *passes;
}

void try_reform(Step& step, const act::Reform& action) {
    const Subject subject{Holder::Unit, step.unit_index(action.id)};
    if (!step.ruleset.reform) {
        Step::reject(messages::no_reforming(step.ruleset.name));
    }
    const Ids with = circumstances_of(step.ruleset, action.with);
    const PieceScope scope = step.scope(subject, {with});
    enforce(step, reform_objection(scope));
    const ReformWay* way = way_of_reform(scope);

    step.unit(action.id).this_turn.tried_reform = true;
    if (step.ruleset.reform->pass && !passes_reform_test(step, subject, action.roll, with)) {
        return;
    }
    Unit& unit = step.unit(action.id);
    unit.this_turn.reformed = true;
    if (way) {
        unit.this_turn.move_left = std::min(unit.this_turn.move_left, way->move_left);
        step.log(with.empty() ? messages::reform_takes(unit, way->name)
                              : messages::reform_with_takes(unit, circumstance_names(step.ruleset, with), way->name),
                 {unit.id});
    }
    if (!way || way->completes == Moment::AtOnce) {
        complete_reform(step, unit);
    } else {
        unit.this_turn.reform_completes = way->completes;
    }
}

} // namespace

std::optional<Refusal> reform_objection(const PieceScope& unit) {
    const ReformRules& reform = *unit.ruleset().reform;
    if (!is_disordered(unit.ruleset(), *unit.unit())) {
        return forbidden(messages::not_disordered(*unit.unit()), reform.citation);
    }
    return first_unmet(reform.allow, unit);
}

const ReformWay* way_of_reform(const PieceScope& unit) {
    const Catalogue<ReformWay>& ways = unit.ruleset().reform->ways;
    const auto way = std::ranges::find_if(ways, [&](const ReformWay& each) { return each.when.holds(unit); });
    return way == ways.end() ? nullptr : &*way;
}

bool owes_reform_test(const PieceScope& piece) {
    const Ruleset& ruleset = piece.ruleset();
    const Battle& battle = piece.world()->battle;
    const Phase* phase = phase_of(ruleset, battle);
    const Unit* unit = piece.unit();
    if (!phase || !unit || !ruleset.reform || !ruleset.reform->pass || !unit->on_table() || unit->this_turn.acted ||
        unit->this_turn.tried_reform || !is_acting(battle, *piece.subject())) {
        return false;
    }
    const bool is_ordered = std::ranges::any_of(unit->orders, [&](const HeldOrder& held) {
        return is_due(*phase, held.order, piece) && ruleset.orders.find(held.order)->does == OrderKind::Reform;
    });
    return is_ordered && !reform_objection(piece) &&
           !why_not_activity(Activity::Reform, piece.on_occasion({.moving = 1}));
}

void complete_reform(Step& step, Unit& unit) {
    end_states(step, unit, StateMeaning::Disorder);
    unit.this_turn.reform_completes.reset();
    step.log(messages::reformed(unit), {unit.id});
}

void perform(Step& step, const act::Reform& action) {
    do_activity(step, Activity::Reform, {action.id}, [&] { try_reform(step, action); });
    const Phase* phase = phase_of(step.ruleset, step.battle);
    if (!phase) {
        return;
    }
    Unit& unit = step.unit(action.id);
    if (unit.this_turn.tried_reform &&
        (unit.this_turn.move_left <= 0 || !order_to_carry_out(*phase, step.scope(unit)))) {
        unit.this_turn.acted = true;
    }
    if (step.ruleset.reform->pass) {
        after_test(step, step.ruleset.reform->test);
    }
}

} // namespace sandtable::rules
