#include "reform.hpp"
#include "dice_tests.hpp"
#include "events.hpp"
#include "permissions.hpp"
#include "rules/actions/perform.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "states.hpp"

namespace sandtable::rules {
namespace {

void try_reform(Step& step, const act::Reform& action) {
    Unit& unit = step.unit(action.id);
    if (!step.ruleset.reform) {
        Step::reject(messages::no_reforming(step.ruleset.name));
    }
    const ReformRules& reform = *step.ruleset.reform;
    const Ids with = circumstances_of(step.ruleset, action.with);
    const PieceScope scope = step.scope(step.subject(unit), {with});
    if (const auto objection = reform_objection(unit, scope, reform)) {
        step.forbid(objection->message, objection->citation);
    }
    const auto way = std::ranges::find_if(reform.ways, [&](const ReformWay& each) { return each.when.holds(scope); });

    TurnState& turn = unit.this_turn;
    turn.tried_reform = true;
    if (reform.pass) {
        if (take_test(step, step.subject(unit), *step.ruleset.tests.find(reform.test), action.roll, {with}) <
            *reform.pass) {
            step.log(messages::reform_fails(unit, *reform.pass), {unit.id});
            return;
        }
    }
    turn.reformed = true;
    if (way != reform.ways.end()) {
        turn.move_left = std::min(turn.move_left, way->move_left);
        step.log(with.empty() ? messages::reform_takes(unit, way->name)
                              : messages::reform_with_takes(unit, circumstance_names(step.ruleset, with), way->name),
                 {unit.id});
    }
    if (way == reform.ways.end() || way->completes == Moment::AtOnce) {
        complete_reform(step, unit);
    } else {
        turn.reform_completes = way->completes;
    }
}

} // namespace

std::optional<Refusal> reform_objection(const Unit& unit, const PieceScope& scope, const ReformRules& reform) {
    const TurnState& turn = unit.this_turn;

    const Citation ruling{Origin::Ruling, reform.citation.where};
    if (!is_disordered(scope.ruleset(), unit)) {
        return Refusal{messages::not_disordered(unit), reform.citation};
    }
    if (is_routing(scope.ruleset(), unit)) {
        return Refusal{messages::must_rally(unit), ruling};
    }
    if (is_engaged(scope.ruleset(), unit)) {
        return Refusal{messages::reform_in_combat(unit), ruling};
    }
    if (const Condition* broken = scope.broken(reform.require)) {
        return Refusal{scope.say(broken->otherwise), broken->citation};
    }
    if (turn.tried_reform) {
        return Refusal{turn.reform_completes ? messages::already_reforming(unit) : messages::reform_tried(unit),
                       ruling};
    }
    if (turn.moved) {
        return Refusal{messages::reform_after_move(unit), ruling};
    }
    if (turn.move_left <= 0) {
        return Refusal{messages::reform_without_move(unit), ruling};
    }
    return std::nullopt;
}

void complete_reform(Step& step, Unit& unit) {
    end_states(step, unit, StateMeaning::Disorder);
    unit.this_turn.reform_completes.reset();
    step.log(messages::reformed(unit), {unit.id});
}

void perform(Step& step, const act::Reform& action) {
    do_activity(step, Activity::Reform, {action.id}, [&] { try_reform(step, action); });
}

} // namespace sandtable::rules
