// What a unit can do on the first turn, found by trying the rules on an empty table.
#include "first_turn.hpp"

#include "sandtable/planning/trials.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::planning {
namespace {

using rules::Position;

constexpr double close_by = 60;

bool is_attack_in(const Ruleset& ruleset, const std::string& id) {
    return ruleset.tests.find(id) && is_attack(*ruleset.tests.find(id));
}

/// Null where units shoot with no order.
const Order* order_to_shoot(const Ruleset& ruleset) {
    const auto found = std::ranges::find_if(ruleset.orders, [&](const Order& order) {
        return order.does == OrderKind::Nothing && !order.forced &&
               std::ranges::any_of(order.allows, [&](const std::string& id) { return is_attack_in(ruleset, id); });
    });
    return found == ruleset.orders.end() ? nullptr : &*found;
}

/// The position after a change to the tried unit.
Position with_tried_unit(Position position, const std::function<void(Unit&)>& change) {
    Battle battle = position.battle();
    change(battle.units[tried_unit.index].edit());
    position.become(std::move(battle));
    return position;
}

Position with_orders(const Position& position, std::initializer_list<const Order*> orders) {
    return with_tried_unit(position, [&](Unit& unit) {
        for (const Order* order : orders) {
            if (order) {
                unit.orders.push_back({order->id, order->aimed ? position.battle().id_of(tried_enemy) : ""});
            }
        }
    });
}

rules::Reckoning reckon_for_tried(const Position& position, const expr::Expression& expression) {
    return rules::reckon(position.ruleset(), position.battle(), position.report(), tried_unit, expression);
}

bool can_move(const Position& position) {
    const Catalogue<Fact>& facts = position.ruleset().facts;
    const Fact* fact = facts.find(spelling(Variable::CanMove));
    return !fact || position.report().units[tried_unit.index].facts[fact - facts.data()].value != 0;
}

bool may_charge_tried_enemy(const Position& position) {
    return may_charge(position.ruleset(), position.battle(), position.report(), tried_unit,
                      position.battle().id_of(tried_enemy));
}

void try_charging(const Ruleset& ruleset, const Unit& unit, FirstTurn& first) {
    const Event* event = ruleset.charge_event();
    const Position near = in_sequence(facing_each_other(ruleset, unit, unit, close_by));
    if (!event || !can_move(near) || !may_charge_tried_enemy(near)) {
        return;
    }
    const Order* order = ruleset.first_order_that(OrderKind::Charge);
    const auto reach =
        allowance_of(as_charging(with_orders(facing_each_other(ruleset, unit, unit, far_apart), {order})));
    first.charge = reach.value_or(0);
    first.unsure = !reach;
    if (!order || order->wheel) {
        first.wheel =
            std::clamp(reckon_for_tried(near, order ? *order->wheel : event->wheel).number.value_or(0), 0.0, 180.0);
    }
    const Size size = near.layout().units[tried_unit.index].measurements.size;
    first.only_ahead = !may_charge_tried_enemy(with_tried_unit(
        near, [&](Unit& tried) { tried.at = Pose{tried.at->position + Vec{size.depth / 2, size.width / 2}, 90}; }));
}

/// Whether a turn has its shooting after its moves, as one without phases may.
bool shoots_after_moves(const Ruleset& ruleset, const Order* advance, const Test& shot) {
    bool have_moved = false;
    for (const Phase& phase : ruleset.phases) {
        have_moved = have_moved || has(phase.allows, spelling(Activity::Move)) ||
                     (advance && std::ranges::count(phase.carries_out, advance->id, &ConditionalId::id) > 0);
        if (has(phase.allows, shot.id) || std::ranges::count(phase.owes, shot.id, &ConditionalId::id) > 0) {
            return have_moved;
        }
    }
    return true;
}

double advance_before_shooting(const Position& near) {
    const Ruleset& ruleset = near.ruleset();
    const Order* advance = ruleset.first_order_that(OrderKind::Advance);
    const Order* fire = order_to_shoot(ruleset);
    const auto excludes = [](const Order& one, const Order& other) {
        return (one.alone && !other.with_any) || has(one.not_with, other.id);
    };
    if (!can_move(near) || (advance && fire && (excludes(*advance, *fire) || excludes(*fire, *advance)))) {
        return 0;
    }
    const Position ordered = in_sequence(with_orders(near, {advance, fire}));
    const double length = allowance_of(ordered).value_or(0);
    const Position moved = with_tried_unit(ordered, [&](Unit& tried) {
        tried.this_turn.moved = true;
        tried.this_turn.distance = length;
    });
    const auto is_shot = [&](const Test& test) { return may_attack(near, test); };
    const auto shot = std::ranges::find_if(ruleset.tests, is_shot);
    const bool may_shoot =
        shot == ruleset.tests.end()
            ? rules::shooting_of(ruleset, moved.battle(), moved.report(), tried_unit.index).has_value()
            : may_attack(moved, *shot) && shoots_after_moves(ruleset, advance, *shot);
    return may_shoot ? length : 0;
}

void try_shooting(const Ruleset& ruleset, const Unit& unit, FirstTurn& first) {
    const Position near = facing_each_other(ruleset, unit, unit, close_by);
    if (!reckon_for_tried(near, ruleset.shooting.range).number) {
        first.unsure = true;
    } else if (const double range = range_of(ruleset, unit); range > 0) {
        first.shooting = {range, reckon_for_tried(near, ruleset.shooting.all_round).number.value_or(0) != 0 ||
                                     !rules::has_flanks(ruleset, near.report().units[tried_unit.index])};
        first.advance = advance_before_shooting(near);
    }
}

} // namespace

bool may_charge(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject unit,
                const std::string& target) {
    const auto all_hold = [&](const Conditions& conditions) {
        return std::ranges::all_of(conditions, [&](const Condition& condition) {
            return rules::reckon(ruleset, battle, report, unit, condition.that, target).number.value_or(1) != 0;
        });
    };
    const Order* order = ruleset.first_order_that(OrderKind::Charge);
    const Event* event = ruleset.charge_event();
    return event && all_hold(event->allow) && (!order || all_hold(order->allow));
}

FirstTurn try_first_turn(const Ruleset& ruleset, const Unit& unit) {
    FirstTurn first;
    try {
        try_charging(ruleset, unit, first);
        try_shooting(ruleset, unit, first);
    } catch (const expr::Error&) {
        first.unsure = true; // The unit's card says which rule fails.
    }
    return first;
}

} // namespace sandtable::planning
