// Giving orders, and revealing them.

#include "sandtable/model/messages/orders.hpp"
#include "effects.hpp"
#include "orders.hpp"
#include "permissions.hpp"
#include "phases.hpp"
#include "rules/actions/perform.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

/// The nearest enemy that the order allows or, failing that, the nearest of all.
std::optional<Subject> natural_target(Step& step, Subject unit, const Order& order) {
    const PieceScope scope = step.scope(unit);
    std::vector<Subject> targets = targets_for(scope, TestTarget::Enemy, order.allow, 1);
    if (targets.empty()) {
        targets = targets_for(scope, TestTarget::Enemy, {}, 1);
    }
    return targets.empty() ? std::nullopt : std::optional(targets.front());
}

/// The order with its target found, once it is known that the unit may have it.
HeldOrder fit_order(Step& step, Subject subject, const Order& order, HeldOrder held) {
    const Unit& unit = *step.battle.units[subject.index];
    std::optional<Subject> target = held.target.empty() ? std::nullopt : std::optional(step.subject(held.target));
    if (order.does == OrderKind::Charge && !target) {
        target = natural_target(step, subject, order);
        if (!target) {
            Step::refuse(messages::order_needs_enemy(unit));
        }
    }
    if (order.does == OrderKind::Charge &&
        (target->holder != Holder::Unit || step.battle.side_of(*target) == unit.side)) {
        Step::refuse(messages::not_an_enemy(step.battle.name_of(*target), unit));
    }
    if (order.forced) {
        step.forbid(messages::order_not_by_choice(order.name), order.citation);
    }
    step.require(order.allow, step.scope(subject, {.target = target}));
    held.order = order.id;
    held.target = target ? step.battle.id_of(*target) : "";
    held.revealed = false;
    if (!held.formation.empty()) {
        held.formation = named_entry(step.ruleset.formations, "formation", held.formation).id;
    }
    return held;
}

void require_company(Step& step, const Unit& unit) {
    if (unit.orders.size() > limits::orders_held) {
        Step::reject(messages::too_many_orders(limits::orders_held));
    }
    for (const HeldOrder& held : unit.orders) {
        if (const Order* order = step.ruleset.orders.find(held.order);
            order && order->alone && unit.orders.size() > 1) {
            step.forbid(messages::order_alone(unit, order->name), order->citation);
        }
    }
}

bool knows_everything(const Battle& view, const Battle& battle) {
    return view.units == battle.units && view.characters == battle.characters && view.sides == battle.sides;
}

/// Judges an order as the side of each unit knows the battle, so that no answer gives a secret away; one that only a
/// secret spoils fails when it is carried out. Answers the target that was found for each unit.
std::map<std::string, std::string> judge_on_views(Step& step, const act::GiveOrder& action) {
    std::map<std::string, Ids> by_side;
    for (const std::string& id : action.ids) {
        by_side[step.battle.units[step.unit_index(id)]->side].push_back(id);
    }
    const std::string& target = action.given.target;
    std::map<std::string, Battle> views;
    for (const auto& [side, ids] : by_side) {
        views[side] = view_without_log(step.ruleset, step.battle, side);
        if (step.battle.piece(target) && !views[side].piece(target)) {
            return {}; // Only the umpire can name a hidden piece, and he may be told why not.
        }
    }
    if (views.size() == 1 && knows_everything(views.begin()->second, step.battle)) {
        return {};
    }
    std::map<std::string, std::string> targets;
    for (const auto& [side, ids] : by_side) {
        Outcome outcome =
            apply(step.ruleset, views[side], {act::GiveOrder{ids, action.given, action.add}, step.is_forced()});
        if (auto* refusal = std::get_if<Refusal>(&outcome)) {
            Step::pass_on(std::move(*refusal));
        }
        const Applied& applied = std::get<Applied>(outcome);
        for (const Refusal& overruled : applied.overruled) {
            step.forbid(overruled.message, overruled.citation);
        }
        for (const std::string& id : ids) {
            if (const Unit* unit = applied.battle.unit(id); unit && !unit->orders.empty()) {
                targets[id] = unit->orders.back().target;
            }
        }
    }
    step.judged = true;
    return targets;
}

} // namespace

bool has_secret_orders(const Ruleset& ruleset) {
    return std::ranges::any_of(ruleset.phases, [](const Phase& each) { return !each.reveals.empty(); });
}

void perform(Step& step, const act::GiveOrder& action) {
    const Order* order =
        action.given.order.empty() ? nullptr : &named_entry(step.ruleset.orders, "order", action.given.order);
    if (action.ids.empty()) {
        Step::reject(messages::no_piece_named());
    }
    const bool secret = has_secret_orders(step.ruleset);
    const std::map<std::string, std::string> targets = judge_on_views(step, action);
    do_activity(step, Activity::Order, action.ids, [&] {
        for (const std::string& id : action.ids) {
            Unit& unit = step.unit(id);
            const Subject subject = step.subject(unit);
            HeldOrder wanted = action.given;
            if (wanted.target.empty() && targets.contains(id)) {
                wanted.target = targets.at(id);
            }
            const HeldOrders given = order ? HeldOrders{fit_order(step, subject, *order, wanted)} : HeldOrders();
            const bool follows_revealed = action.add && !unit.orders.empty() && unit.orders.back().revealed;
            if (!action.add) {
                unit.orders.clear();
            }
            std::ranges::copy(given, std::back_inserter(unit.orders));
            require_company(step, unit);
            if (const bool invited = std::exchange(unit.this_turn.may_reorder, false) || follows_revealed;
                order && (invited || !secret)) {
                reveal_orders(step, subject);
            } else {
                step.log_secretly(order ? messages::order_given(unit) : messages::order_taken_back(unit), id);
            }
        }
    });
}

void impose_order(Step& step, Subject unit, const Order& order, std::optional<Subject> target) {
    const bool aimed = order.does == OrderKind::Charge;
    if (aimed &&
        (!target || target->holder != Holder::Unit || step.battle.side_of(*target) == step.battle.side_of(unit))) {
        target = natural_target(step, unit, order);
    }
    Unit& own = step.battle.units[unit.index].edit();
    own.orders = {{order.id, aimed && target ? step.battle.id_of(*target) : ""}};
    own.this_turn.acted = false;
    reveal_orders(step, unit);
}

void reveal_orders(Step& step, Subject unit, const Phase* phase) {
    HeldOrders revealed;
    for (std::size_t i = 0; i < step.battle.units[unit.index]->orders.size(); ++i) {
        const HeldOrder& held = step.battle.units[unit.index]->orders[i];
        if (!held.revealed && (!phase || has(phase->reveals, held.order))) {
            revealed.push_back(held);
            step.battle.units[unit.index].edit().orders[i].revealed = true;
        }
    }
    if (revealed.empty()) {
        return;
    }
    step.log(messages::order_revealed(step.battle.name_of(unit), orders_phrase(step.ruleset, step.battle, revealed)),
             {step.battle.id_of(unit)});
    for (const HeldOrder& held : revealed) {
        if (const Order* order = step.ruleset.orders.find(held.order)) {
            take_effects(step, order->effects, {unit, {.target = step.battle.subject(held.target)}});
        }
    }
}

void reveal_on_acting(Step& step, Subject subject, std::string_view what) {
    const Phase* phase = phase_of(step.ruleset, step.battle);
    const Event* event = step.ruleset.events.find(what);
    const auto governs = [&](const Order& order) {
        return has(order.allows, what) || (order.does == OrderKind::Charge && event && event->is_charge);
    };
    const bool acts_freely = !step.battle.stage && step.in_battle() &&
                             (spelled<Activity>(what) || std::ranges::any_of(step.ruleset.orders, governs));
    if (subject.holder == Holder::Unit && (phase ? phase->one_at_a_time : acts_freely)) {
        reveal_orders(step, subject, phase);
    }
}

const HeldOrder* order_due(const Phase& phase, const PieceScope& unit) {
    if (unit.subject()->holder != Holder::Unit) {
        return nullptr;
    }
    for (const HeldOrder& held : unit.world()->battle.units[unit.subject()->index]->orders) {
        if (std::ranges::any_of(phase.carries_out, [&](const auto& due) {
                return due.first == held.order && due.second.value(unit).is_true();
            })) {
            return &held;
        }
    }
    return nullptr;
}

void forget_aims(Shared<Unit>& unit, const IdSet& ids) {
    const auto is_named = [&](const auto& aimed) { return ids.contains(aimed.target); };
    if (!ids.contains(unit->this_turn.charges) && std::ranges::none_of(unit->orders, is_named) &&
        std::ranges::none_of(unit->owed_moves, is_named)) {
        return;
    }
    const auto forget = [&](std::string& id) { id = ids.contains(id) ? std::string() : id; };
    Unit& own = unit.edit();
    forget(own.this_turn.charges);
    std::ranges::for_each(own.orders, forget, &HeldOrder::target);
    std::ranges::for_each(own.owed_moves, forget, &OwedMove::target);
}

} // namespace sandtable::rules
