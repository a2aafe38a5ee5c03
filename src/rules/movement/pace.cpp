#include "pace.hpp"

#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// `off` is in degrees from straight ahead, either way.
double pace_toward(const PieceScope& unit, double off) {
    constexpr double half_right = 45;
    const auto& rules = unit.ruleset().movement.pace;
    const double slack = tolerance_of(unit.ruleset(), unit.world()->battle).angle;
    if (!rules || within(off, slack)) {
        return 1;
    }
    if (within(off, half_right)) {
        return rules->oblique(unit);
    }
    if (!within(180 - off, half_right)) {
        return rules->sideways(unit);
    }
    return within(180 - off, slack) ? rules->backward(unit) : std::min(rules->backward(unit), rules->oblique(unit));
}

/// A unit that is placed may have turned before it went or afterwards. A fan goes at the pace of its slower edge.
double pace_of_direction(const Journey& journey) {
    const Motion& motion = journey.sweep.motion;
    const Vec middle = journey.ground.body.centre;
    const Vec shift = motion(middle) - middle;
    const double slack = motion.degrees == 0 ? 0 : tolerance_of(journey.world.ruleset, journey.world.battle).length;
    if (!journey.world.ruleset.movement.pace || journey.kind == MoveKind::Wheel || journey.kind == MoveKind::Pivot ||
        within(norm(shift), slack)) {
        return 1;
    }
    const auto pace_at = [&](double facing) {
        return pace_toward(journey.scope, std::abs(turn_between(facing, facing_of(shift))));
    };
    const double facing = journey.ground.facing;
    if (const double aside = to_degrees(std::atan(journey.sweep.spread)); aside > 0) {
        return std::min(pace_at(facing - aside), pace_at(facing + aside));
    }
    const double turned_toward = std::clamp(turn_between(facing, facing_of(shift)), std::min(0.0, motion.degrees),
                                            std::max(0.0, motion.degrees));
    return pace_at(facing + turned_toward);
}

/// The degrees that the unit may now pivot for nothing, if it has made these pivots.
double degrees_free(const Journey& journey, const PivotRule& rule, const FreePivots& made, bool at_start) {
    const bool is_used_up = made.degrees == 0 && rule.free_times && made.made + 1 > (*rule.free_times)(journey.scope);
    return is_used_up || (rule.free_at == FreeAt::Start && !at_start)
               ? 0
               : std::max(0.0, rule.free(journey.scope) - made.degrees);
}

} // namespace

double pace_of(const Journey& journey) {
    return std::min(
        {1.0, pace_of_direction(journey), pace_under_orders(journey.scope, journey.sweep.motion, journey.kind)});
}

double pace_under(const PieceScope& unit, const Order& order) {
    return std::clamp(std::min(order.pace(unit), pace_toward(unit, std::abs(heading_of(order.does).value_or(0)))), 0.0,
                      1.0);
}

void set_pace(Journey& journey, Route& route) {
    const double pace = journey.distance > 0 ? pace_of(journey) : 1;
    if (pace > 0) {
        journey.pace = std::max(least_pace, pace);
        return;
    }
    const MovementRules& movement = journey.world.ruleset.movement;
    const Message why = messages::not_that_way(journey.piece);
    route.limits.push_back({0, why, Refusal{why, movement.pace ? movement.pace->citation : movement.citation}});
}

void allow_for_free_pivots(Journey& journey, Route& route) {
    const TurnState& turn = journey.scope.unit()->this_turn;
    const auto& rule = journey.world.ruleset.movement.pivot;
    FreePivots& pivots = route.free_pivots;
    pivots = turn.free_pivots;
    if (!rule || journey.distance == 0) {
        return;
    }
    const Motion& motion = journey.sweep.motion;
    const double degrees =
        journey.kind == MoveKind::Pivot || journey.kind == MoveKind::Placed ? std::abs(motion.degrees) : 0;
    const double shift = norm(motion(journey.ground.body.centre) - journey.ground.body.centre);
    const bool on_the_spot =
        degrees > 0 && within(shift, tolerance_of(journey.world.ruleset, journey.world.battle).length);
    if (!on_the_spot) {
        journey.arrears = pivots.unpaid;
        pivots = {pivots.made - (pivots.unpaid > 0 ? 1 : 0)};
    }
    // A unit that is placed both turns and goes. Its turn is free if all of it is, and its middle goes straight.
    const bool at_start = turn.distance < noise;
    const double free = degrees > 0 ? std::min(degrees, degrees_free(journey, *rule, pivots, at_start)) : 0;
    if (free <= 0 || (!on_the_spot && (journey.kind == MoveKind::Pivot || !within(degrees, free)))) {
        return;
    }
    journey.free_share = on_the_spot ? free / degrees : std::max(0.0, 1 - shift / journey.distance);
    const bool must_end = rule->free_at == FreeAt::End || (rule->free_at == FreeAt::StartAndEnd && !at_start);
    pivots.made += pivots.degrees == 0 ? 1 : 0;
    pivots.degrees += on_the_spot || must_end ? free : 0;
    pivots.unpaid += must_end ? journey.free_share * journey.distance : 0;
}

} // namespace sandtable::rules
