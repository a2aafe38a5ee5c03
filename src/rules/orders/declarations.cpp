#include "declarations.hpp"

#include "order_targets.hpp"
#include "order_verdicts.hpp"
#include "orders.hpp"
#include "permissions.hpp"
#include "rules/actions/perform.hpp"
#include "rules/sequence/events.hpp"
#include "rules/sequence/phases.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::rules {
namespace {

bool stands_for(const Ruleset& ruleset, const Order& order, const Event& event) {
    return order.does == OrderKind::Charge ? &event == ruleset.charge_event() : order.id == event.id;
}

/// The place among the unit's orders of the first that stands for the event.
std::optional<std::size_t> order_held_for(const Ruleset& ruleset, const Unit& unit, const Event& event) {
    for (std::size_t i = 0; i < unit.orders.size(); ++i) {
        if (const Order* order = ruleset.orders.find(unit.orders[i].order);
            order && stands_for(ruleset, *order, event)) {
            return i;
        }
    }
    return std::nullopt;
}

/// An order that no phase carries out may be carried out in any.
std::optional<Refusal> why_not_due(const Phase& phase, const Order& order, const Event& event, const PieceScope& unit) {
    const bool has_its_phase = std::ranges::any_of(unit.ruleset().phases, [&](const Phase& each) {
        return std::ranges::count(each.carries_out, order.id, &ConditionalId::id) > 0;
    });
    if (!has_its_phase || has(phase.allows, event.id)) {
        return std::nullopt;
    }
    if (!is_due(phase, order.id, unit)) {
        return forbidden(messages::order_not_due(phase.name, *unit.unit(), order.name), phase.citation);
    }
    return why_not_acting(unit.world()->battle, phase, *unit.subject());
}

Refusal against_its_orders(const Step& step, const Unit& unit) {
    return forbidden(messages::against_order(unit, orders_phrase(step.ruleset, step.battle, unit.orders)));
}

/// The order's conditions were met when it was given. What is left to judge is whether this is the time and the target.
std::optional<Subject> follow_order(Step& step, Subject subject, std::size_t place, const Event& event,
                                    std::optional<Subject> named) {
    const PieceScope scope = step.scope(subject);
    const Unit& unit = *scope.unit();
    const Order& order = *step.ruleset.orders.find(unit.orders[place].order);
    enforce(step, why_not_due(*phase_of(step.ruleset, step.battle), order, event, scope));
    if (const auto& rule = step.ruleset.movement.in_combat; rule && is_engaged(step.ruleset, unit)) {
        step.forbid(messages::order_in_combat(unit, order.name), rule->citation);
    }
    const std::optional<Subject> ordered = step.battle.subject(unit.orders[place].target);
    if (!order.aimed || (ordered && (!named || named == ordered))) {
        return named ? named : ordered;
    }
    if (named && (ordered || !may_aim_at(scope, order, *named))) {
        enforce(step, against_its_orders(step, unit));
    }
    const std::optional<Subject> target = named ? named : natural_target(scope, order);
    step.battle.units[subject.index].edit().orders[place].target = target ? step.battle.id_of(*target) : "";
    return target;
}

/// Of the orders that stand for the event, the first that the unit could be given and carry out now. Failing that, the
/// first of them with what is against it.
std::optional<OrderVerdict> order_to_take_up(Step& step, Subject subject, const Event& event,
                                             const std::string& target) {
    const PieceScope scope = step.scope(subject, {.moving = 1});
    std::optional<OrderVerdict> first;
    for (const Order& order : step.ruleset.orders) {
        if (order.forced || !stands_for(step.ruleset, order, event)) {
            continue;
        }
        OrderVerdict verdict = judge_order(scope, {order.id, target}, false);
        add_objection(verdict.objections, why_not_due(*phase_of(step.ruleset, step.battle), order, event, scope));
        if (verdict.objections.empty()) {
            return verdict;
        }
        if (!first) {
            first = std::move(verdict);
        }
    }
    return first;
}

/// Answers the target.
std::optional<Subject> hold_event_to_orders(Step& step, Subject subject, const Event& event,
                                            std::optional<Subject> named) {
    const Ruleset& ruleset = step.ruleset;
    const Unit unit = *step.battle.units[subject.index];
    const bool is_listed = std::ranges::any_of(unit.orders, [&](const HeldOrder& held) {
        return ruleset.orders.find(held.order) && has(ruleset.orders.find(held.order)->allows, event.id);
    });
    if (std::ranges::none_of(ruleset.orders, [&](const Order& order) { return stands_for(ruleset, order, event); })) {
        return named;
    }
    if (!unit.on_table()) {
        step.forbid(messages::unit_in_reserve(unit));
    }
    if (const auto place = order_held_for(ruleset, unit, event)) {
        return follow_order(step, subject, *place, event, named);
    }
    if (!unit.orders.empty()) {
        if (!is_listed) {
            enforce(step, against_its_orders(step, unit));
        }
        return named;
    }
    const auto verdict = order_to_take_up(step, subject, event, named ? step.battle.id_of(*named) : "");
    if (!verdict) {
        return named;
    }
    for (const Refusal& objection : verdict->objections) {
        step.forbid(objection.message, objection.citation);
    }
    step.battle.units[subject.index].edit().orders = {verdict->order};
    reveal_orders(step, subject);
    return step.battle.subject(verdict->order.target);
}

/// Whether one of the unit's orders raised the event as it was revealed.
bool is_raised_by_its_order(const Ruleset& ruleset, const Unit& unit, const Event& event) {
    const auto place = order_held_for(ruleset, unit, event);
    if (!place || !unit.orders[*place].revealed) {
        return false;
    }
    return std::ranges::any_of(ruleset.orders.find(unit.orders[*place].order)->effects, [&](const Effect& effect) {
        const auto* raise = std::get_if<effect::Raise>(&effect.does);
        return raise && raise->event == event.id && effect.when.constant() == 1;
    });
}

/// The event and the move of a charge may come in either order, so declaring it again only adds to its circumstances.
bool continues_charge(Step& step, Subject subject, const Event& event, const Occasion& occasion) {
    const Unit& unit = *step.battle.units[subject.index];
    if (!event.is_charge || !unit.this_turn.under_way.contains(event.id)) {
        return false;
    }
    const std::string& charged = unit.this_turn.charges;
    if (occasion.target && step.battle.id_of(*occasion.target) != charged) {
        if (!charged.empty()) {
            step.forbid(messages::charging_another(unit, step.battle.label_of(charged)));
        }
        return false;
    }
    add_circumstances(step, subject, event, occasion.with);
    return true;
}

bool follows_orders(const Step& step, Subject subject) {
    return subject.holder == Holder::Unit && phase_of(step.ruleset, step.battle);
}

} // namespace

Occasion require_may_raise(Step& step, Subject subject, const Event& event, Occasion occasion) {
    if (follows_orders(step, subject)) {
        require_allowed(step, event.id, {subject});
    }
    step.require(event.allow, step.scope(subject, occasion));
    if (follows_orders(step, subject)) {
        occasion.target = hold_event_to_orders(step, subject, event, occasion.target);
    }
    return occasion;
}

void declare_ordered_charge(Step& step, Subject unit) {
    const Event* charge = step.ruleset.charge_event();
    const Unit& own = *step.battle.units[unit.index];
    if (charge && follows_orders(step, unit) && order_held_for(step.ruleset, own, *charge) &&
        !own.this_turn.under_way.contains(charge->id) && !is_engaged(step.ruleset, own)) {
        raise_event(step, unit, charge->id, require_may_raise(step, unit, *charge, {}));
    }
}

void perform(Step& step, const act::RaiseEvent& action) {
    const Event& event = named_entry(step.ruleset.events, "event", action.event);
    Occasion occasion{circumstances_of(step.ruleset, action.with)};
    const Subject subject = step.subject(action.id, event.of);
    if (subject.holder == Holder::Character && event.of == Holder::Unit) {
        step.log(messages::character_unaffected(step.battle.name_of(subject)), {action.id});
        return;
    }
    if (subject.holder != event.of) {
        Step::reject(messages::event_is_for(event.name, spelling(event.of), step.battle.name_of(subject)));
    }
    if (!action.target.empty()) {
        occasion.target = step.subject(action.target);
    }
    const bool by_order = follows_orders(step, subject);
    if (by_order && continues_charge(step, subject, event, occasion)) {
        return;
    }
    if (!by_order) {
        require_allowed(step, event.id, {subject});
    }
    occasion = require_may_raise(step, subject, event, occasion);
    if (!step.battle.stage) {
        reveal_on_acting(step, subject, event.id);
    }
    if (!by_order || !is_raised_by_its_order(step.ruleset, *step.battle.units[subject.index], event)) {
        raise_event(step, subject, event.id, occasion);
    }
}

} // namespace sandtable::rules
