#include "order_verdicts.hpp"

#include "order_forecast.hpp"
#include "order_targets.hpp"
#include "permissions.hpp"
#include "sandtable/model/messages/dice.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {
namespace {

/// In free play only an attack must have one.
bool needs_target(const Order& order, const Battle& battle) {
    return order.does == OrderKind::Charge || (order.aimed && battle.stage);
}

std::optional<Subject> target_for(const PieceScope& unit, const Order& order, const std::string& named) {
    const Battle& battle = unit.world()->battle;
    if (!named.empty()) {
        const std::optional<Subject> target = battle.subject(named);
        if (!target) {
            Step::reject(Message::plain(unknown_name("piece", named, battle.piece_ids())));
        }
        return target;
    }
    if (!needs_target(order, battle)) {
        return std::nullopt;
    }
    // If none will do, the order's conditions say what is wrong with the likeliest.
    const std::optional<Subject> natural = natural_target(unit, order);
    return natural ? natural : nearest_ahead(unit);
}

std::optional<Refusal> why_not_that_target(const PieceScope& unit, const Order& order, std::optional<Subject> target) {
    const Battle& battle = unit.world()->battle;
    if (!needs_target(order, battle)) {
        return std::nullopt;
    }
    if (!target) {
        return Refusal{messages::no_enemy_ahead(*unit.unit(), order.name)};
    }
    if (!is_enemy_for(unit, order, *target)) {
        return Refusal{messages::not_an_enemy(battle.name_of(*target), *unit.unit())};
    }
    return std::nullopt;
}

/// Whether the order may follow those that the unit holds.
std::optional<Refusal> why_not_together(const Ruleset& ruleset, const Unit& unit, const Order& added) {
    if (unit.orders.size() >= limits::orders_held) {
        return Refusal{.message = messages::too_many_orders(limits::orders_held), .kind = Refusal::Kind::Invalid};
    }
    for (const HeldOrder& held : unit.orders) {
        const Order* order = ruleset.orders.find(held.order);
        if (order && (order->alone || added.alone) && !order->with_any && !added.with_any) {
            const Order& lone = order->alone ? *order : added;
            return forbidden(messages::order_alone(unit, lone.name), lone.citation);
        }
        if (order && (has(order->not_with, added.id) || has(added.not_with, order->id))) {
            return forbidden(messages::orders_clash(unit, added.name, order->name), added.citation);
        }
    }
    return std::nullopt;
}

/// A unit that has no flanks sees every enemy as ahead of it, but still has to wheel toward the one that it charges.
std::optional<Refusal> why_not_toward(const PieceScope& unit, const Order& order, Subject target) {
    if (!unit.ground() || !unit.world()->ground(target) || can_head_for(unit, order, target)) {
        return std::nullopt;
    }
    return forbidden(messages::cannot_wheel_toward(*unit.unit(), unit.world()->battle.name_of(target)), order.citation);
}

/// Under the sequence of play, an order is judged on the unit as the orders before it will leave it.
void judge_in_sequence(Objections& objections, const PieceScope& unit, const Order& order, const HeldOrder& held,
                       bool add) {
    const Ruleset& ruleset = unit.ruleset();
    if (unit.unit()->trail.left_table && ruleset.movement.leaving) {
        objections.push_back(forbidden(messages::left_for_good(*unit.unit()), ruleset.movement.leaving->citation));
    }
    OrderForecast forecast(unit);
    if (add) {
        for (const HeldOrder& earlier : unit.unit()->orders) {
            if (const Order* rule = ruleset.orders.find(earlier.order)) {
                forecast.follow(*rule, earlier); // What is wrong with it was said when it was given.
            }
        }
    }
    std::optional<Refusal> objection = first_unmet(order.allow, forecast.scope(unit.occasion()));
    if (!objection) {
        objection = forecast.follow(order, held);
    }
    if (!objection && order.does == OrderKind::Charge &&
        (!add || unit.unit()->orders.empty())) { // Earlier orders may turn the unit.
        objection = why_not_toward(unit, order, *unit.occasion().target);
    }
    add_objection(objections, objection);
}

/// A unit that has been let change its orders may be given several, as it may in a phase for orders.
bool is_changing_orders(const Unit& unit, const Battle& battle, bool add) {
    const TurnState& turn = unit.this_turn;
    return turn.may_reorder || (add && battle.stage && turn.reordered_in == battle.stage->phase && !turn.acted);
}

} // namespace

OrderVerdict judge_order(const PieceScope& unit, const HeldOrder& wanted, bool add) {
    const Ruleset& ruleset = unit.ruleset();
    const Battle& battle = unit.world()->battle;
    OrderVerdict verdict{wanted};
    if (battle.turn > 0) {
        add_objection(verdict.objections, why_not_activity(Activity::Order, unit));
    }
    if (wanted.order.empty()) {
        return verdict;
    }
    const Order& order = named_entry(ruleset.orders, "order", wanted.order);
    const std::optional<Subject> target = target_for(unit, order, wanted.target);
    verdict.order.order = order.id;
    verdict.order.target = target ? battle.id_of(*target) : "";
    verdict.order.revealed = false;
    if (!wanted.formation.empty()) {
        verdict.order.formation = named_entry(ruleset.formations, "formation", wanted.formation).id;
    }
    if (auto objection = why_not_that_target(unit, order, target)) {
        verdict.objections.push_back(std::move(*objection));
        return verdict;
    }
    if (order.forced) {
        verdict.objections.push_back(forbidden(messages::order_not_by_choice(order.name), order.citation));
    }
    if (add) {
        add_objection(verdict.objections, why_not_together(ruleset, *unit.unit(), order));
    }
    const PieceScope aimed = unit.on_occasion({.target = target});
    if (battle.stage) {
        judge_in_sequence(verdict.objections, aimed, order, verdict.order, add);
    } else {
        add_objection(verdict.objections, first_unmet(order.allow, aimed));
    }
    return verdict;
}

OrderVerdict judge_giving(const PieceScope& unit, const HeldOrder& wanted, bool add) {
    OrderVerdict verdict = judge_order(unit, wanted, add);
    if (is_changing_orders(*unit.unit(), unit.world()->battle, add)) {
        return verdict;
    }
    if (auto objection =
            why_not_in_phase(unit.ruleset(), unit.world()->battle, spelling(Activity::Order), *unit.subject())) {
        verdict.objections.insert(verdict.objections.begin(), std::move(*objection));
    }
    return verdict;
}

} // namespace sandtable::rules
