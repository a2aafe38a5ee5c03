#include "formation_and_command.hpp"
#include "perform.hpp"
#include "rules/movement/movement.hpp"
#include "rules/movement/obstacles.hpp"
#include "rules/movement/regrouping.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"

// Orders that change how a unit stands or who leads it.
namespace sandtable::rules {
namespace {

bool stand_alike(const Arrangement& a, const Arrangement& b) {
    return std::ranges::equal(a.stands, b.stands, [](const Stand& one, const Stand& other) {
        return norm(one.pose.position - other.pose.position) < noise && one.size == other.size &&
               std::abs(turn_between(one.pose.facing, other.pose.facing)) < noise;
    });
}

/// A battery takes a new post by changing the state of its guns, and not by changing its formation.
void keep_post(Step& step, const Unit& unit, Unit& changed, const Arrangement& was, const Arrangement& now) {
    const GunState* gun = gun_state_of(step.ruleset, changed);
    if (!gun || !gun->stays_within || !was.at || gun != gun_state_of(step.ruleset, unit)) {
        changed.emplaced.reset();
        return;
    }
    if (const auto objection = creep_objection(step.ruleset, unit, was.body().centre, now.body().centre)) {
        step.forbid(objection->message, objection->citation);
    }
    changed.emplaced = unit.emplaced.value_or(was.body().centre);
}

/// A share that is not known costs nothing, as an allowance that is not known limits nothing.
void pay_for_change(Step& step, Unit& unit, const ChangeRule& rule) {
    TurnState& turn = unit.this_turn;
    const PieceScope scope = step.scope(step.subject(unit));
    const double share = std::clamp(rule.takes.value(scope).number, 0.0, 1.0);
    if (share == 0) {
        return;
    }
    const double left = turn.move_left - share;
    if (const auto whole = whole_move(scope); left < -1e-9 || (whole && !within(turn.spent(), *whole * left))) {
        step.forbid(messages::too_late_to_change(unit), rule.citation);
    }
    turn.move_left = std::max(0.0, left);
    step.log(messages::change_takes(format_number(100 * share), unit), {unit.id});
}

void change_formation(Step& step, const act::Form& action) {
    Unit& unit = step.unit(action.id);
    act::Form order = action;
    if (order.formation) {
        order.formation = named_entry(step.ruleset.formations, "formation", *order.formation).id;
    }
    if (order.gun) {
        order.gun = named_entry(step.ruleset.gun_states, "gun state", *order.gun).id;
        if (!gun_state_of(step.ruleset, unit)) {
            Step::reject(messages::no_guns(unit));
        }
    }
    const Arrangement& was = step.arrangement(unit);
    Unit changed = formed(step.ruleset, unit, order, tolerance_of(step.ruleset, step.battle));
    const Arrangement& now = step.arrangement(changed);
    Route route;
    if (step.in_battle()) {
        if (const Finding* fault = now.fault(); fault && severity_of(step.ruleset, *fault) == Severity::Error) {
            step.forbid(fault->message, fault->citation);
        }
        const bool same_bases = unit.loose() ? was.measurements.files == now.measurements.files &&
                                                   was.measurements.skirmishers == now.measurements.skirmishers
                                             : stand_alike(was, now);
        const bool changes_order = was.measurements.open != now.measurements.open;
        if (!same_bases || changes_order || was.formation != now.formation ||
            gun_state_of(step.ruleset, unit) != gun_state_of(step.ruleset, changed)) {
            hold_to_orders(step, unit, changed, changes_order);
            spend_change(step, changed, changes_order);
        }
        keep_post(step, unit, changed, was, now);
        forbid_leaps(step, unit, was.footprint, now.footprint);
        forbid_contact(step, unit, was.footprint, now.footprint);
        route = regrouping_route(step, unit, was, now);
        add_new_ids(changed.this_turn.crossed, route.crossed);
        add_new_ids(changed.this_turn.waded, route.waded);
    }
    const Ids crossed_before = unit.this_turn.crossed;
    unit = std::move(changed);
    step.log(messages::form_up(unit, formation_phrase(step.ruleset, unit, now)), {unit.id});
    raise_events_of_ground(step, unit, route, crossed_before);
}

} // namespace

void spend_change(Step& step, Unit& unit, bool changes_order) {
    TurnState& turn = unit.this_turn;
    if (turn.move_left <= 0) {
        step.forbid(messages::no_move_to_form(unit));
    }
    const ChangeRule* rule =
        step.battle.stage && step.ruleset.movement.change ? &*step.ruleset.movement.change : nullptr;
    if (rule && turn.changed_formation) {
        step.forbid(messages::changed_already(unit), rule->citation);
    }
    const auto& open_order = step.ruleset.open_order;
    if (changes_order && open_order && !open_order->change_order.empty()) {
        if (turn.moved) {
            step.forbid(messages::moved_before_order(unit, open_order->change_order), open_order->citation);
        }
        turn.move_left = 0;
        step.log(messages::order_takes_move(open_order->change_order, unit), {unit.id});
    } else if (rule) {
        pay_for_change(step, unit, *rule);
    }
    turn.changed_formation = true;
}

void perform(Step& step, const act::Form& action) {
    do_activity(step, Activity::Form, {action.id}, [&] { change_formation(step, action); });
}

void perform(Step& step, const act::Assign& action) {
    Unit& unit = step.unit(action.id);
    if (action.brigade == unit.brigade) {
        return;
    }
    if (action.brigade.empty()) {
        step.log(messages::leave_brigade(unit, step.battle.label_of(unit.brigade)), {unit.id});
        unit.brigade.clear();
        return;
    }
    const Character& commander = step.character(action.brigade);
    if (const auto& brigade = step.ruleset.brigade; step.in_battle() && brigade && brigade->breaks_for_good) {
        step.forbid(messages::no_brigading_in_battle(unit, commander),
                    Citation{Origin::Ruling, brigade->citation.where});
    }
    unit.brigade = commander.id;
    step.log(messages::join_brigade(unit, commander), {unit.id, commander.id});
}

} // namespace sandtable::rules
