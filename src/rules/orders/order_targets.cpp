#include "order_targets.hpp"

#include "rules/movement/charge_path.hpp"
#include "rules/sequence/phases.hpp"
#include "sandtable/rules/measuring.hpp"
#include "supposition.hpp"

namespace sandtable::rules {
namespace {

bool asks_about_target(const Ruleset& ruleset, const Condition& condition) {
    return std::ranges::any_of(condition.that.symbols(),
                               [&](expr::Symbol name) { return ruleset.meanings[name] == Meaning(Relation::Target); });
}

std::vector<Subject> enemies_by_distance(const PieceScope& unit) {
    return unit.ground() ? targets_for(unit, TestTarget::Enemy, {}, std::numeric_limits<std::size_t>::max())
                         : std::vector<Subject>();
}

bool lies_ahead(const PieceScope& unit, Subject enemy) {
    return arc_at(unit.ground()->body, unit.world()->ground(enemy)->footprint->hull().centre) == Arc::Front;
}

/// What is left for the whole of a charge, however many phases it takes. One that is not known has no limit.
double charge_range(const PieceScope& unit, Subject target) {
    const Battle& battle = unit.world()->battle;
    Unit charger = *unit.unit();
    charger.orders.clear();
    charger.this_turn.charges = battle.id_of(target);
    if (const Event* charge = unit.ruleset().charge_event()) {
        charger.this_turn.under_way.try_emplace(charge->id);
    }
    const Supposition charging(unit, charger, battle.stage ? std::optional(Stage()) : std::nullopt);
    const std::optional<double> whole = whole_move(charging.scope());
    return whole ? *whole * charger.this_turn.move_left - charger.this_turn.spent() : unbounded;
}

double wheel_under(const Order& order, const PieceScope& unit) {
    return order.wheel ? (*order.wheel)(unit) : 0;
}

bool can_reach(const PieceScope& unit, const Order& order, Subject target) {
    const double range = charge_range(unit, target);
    const World& world = *unit.world();
    if (!shortest_line(*unit.ground()->footprint, *world.ground(target)->footprint, range + noise)) {
        return false;
    }
    const std::optional<double> cost = charge_cost(world, *unit.subject(), target, wheel_under(order, unit));
    return cost && within(*cost, range);
}

} // namespace

bool is_enemy_for(const PieceScope& unit, const Order& order, Subject target) {
    return (target.holder == Holder::Unit || (target.holder == Holder::Character && order.at_characters)) &&
           unit.world()->battle.side_of(target) != unit.unit()->side;
}

bool may_aim_at(const PieceScope& unit, const Order& order, Subject target) {
    if (!is_enemy_for(unit, order, target)) {
        return false;
    }
    const PieceScope aimed = unit.on_occasion({.target = target});
    return std::ranges::all_of(order.allow, [&](const Condition& condition) {
        const expr::Value holds =
            asks_about_target(unit.ruleset(), condition) ? condition.that.value(aimed) : expr::Value::truth(true);
        return !holds.known || holds.is_true();
    });
}

bool can_head_for(const PieceScope& unit, const Order& order, Subject target) {
    return lies_ahead(unit, target) ||
           charge_path(*unit.world(), *unit.subject(), target, wheel_under(order, unit), limits::length);
}

std::optional<Subject> natural_target(const PieceScope& unit, const Order& order) {
    std::optional<Subject> ahead;
    for (const Subject enemy : enemies_by_distance(unit)) {
        if (!may_aim_at(unit, order, enemy)) {
            continue;
        }
        if (order.does == OrderKind::Charge && can_reach(unit, order, enemy)) {
            return enemy;
        }
        if (!ahead && lies_ahead(unit, enemy)) {
            ahead = enemy;
        }
    }
    return ahead;
}

std::optional<Subject> nearest_ahead(const PieceScope& unit) {
    for (const Subject enemy : enemies_by_distance(unit)) {
        if (lies_ahead(unit, enemy)) {
            return enemy;
        }
    }
    return std::nullopt;
}

} // namespace sandtable::rules
