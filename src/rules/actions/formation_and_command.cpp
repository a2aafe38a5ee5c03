#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"
#include "step.hpp"

// Orders that change how a unit stands or who leads it.
namespace sandtable::rules {
namespace {

bool stand_alike(const Arrangement& a, const Arrangement& b) {
    return std::ranges::equal(a.stands, b.stands, [](const Stand& one, const Stand& other) {
        return norm(one.pose.position - other.pose.position) < noise && one.size == other.size &&
               std::abs(turn_between(one.pose.facing, other.pose.facing)) < noise;
    });
}

/// The unit that he has joined, or directs by touching it.
const Unit* unit_with(const Step& step, const Character& character) {
    if (character.joined()) {
        return step.battle.unit(character.leads);
    }
    const auto directed =
        check(step.ruleset, step.battle).characters[*step.battle.character_index(character.id)].directs;
    return directed ? &*step.battle.units[*directed] : nullptr;
}

void leave_unit(Step& step, Character& character) {
    const Unit* unit = unit_with(step, character);
    if (unit && unit->on_table()) {
        // Clear of the tolerance, or he would still be touching the unit and so still leading it.
        const Arrangement laid = step.arrangement(*unit);
        const double gap = tolerance_of(step.ruleset, step.battle).length + 3;
        character.at = Frame(*laid.at).to_table(Pose{{0, laid.measurements.size.depth + gap}, 0});
        require_storable(character.at->position);
    }
    if (unit) {
        step.log(messages::character_leaves(character, *unit), {character.id, unit->id});
    }
    character.leads.clear();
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
    const Arrangement was = step.arrangement(unit);
    Unit changed = formed(step.ruleset, unit, order, tolerance_of(step.ruleset, step.battle));
    const Arrangement now = step.arrangement(changed);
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
            spend_change(step, changed, changes_order);
        }
    }
    unit = std::move(changed);
    step.log(messages::form_up(unit, formation_phrase(step.ruleset, unit, now)), {unit.id});
}

} // namespace

void spend_change(Step& step, Unit& unit, bool changes_order) {
    TurnState& turn = unit.this_turn;
    if (turn.move_left <= 0) {
        step.forbid(messages::no_move_to_form(unit));
    }
    const auto& open_order = step.ruleset.open_order;
    if (changes_order && open_order && !open_order->change_order.empty()) {
        if (turn.moved) {
            step.forbid(messages::moved_before_order(unit, open_order->change_order), open_order->citation);
        }
        turn.move_left = 0;
        step.log(messages::order_takes_move(open_order->change_order, unit), {unit.id});
    }
    turn.changed_formation = true;
}

void perform(Step& step, const act::Form& action) {
    do_activity(step, Activity::Form, {action.id}, [&] { change_formation(step, action); });
}

void perform(Step& step, const act::Join& action) {
    Character& character = step.character(action.id);
    if (action.unit.empty()) {
        leave_unit(step, character);
        return;
    }
    const Unit& unit = *step.battle.units[step.unit_index(action.unit)];
    if (const auto objection = direct_objection(step.ruleset, character, unit); objection && step.in_battle()) {
        step.forbid(objection->message, objection->citation);
    }
    require_allowed(step, spelling(Activity::Move), {step.subject(character.id)});
    character.leads = unit.id;
    character.at.reset();
    step.log(messages::character_joins(character, unit), {character.id, unit.id});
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
