#pragma once

#include "sandtable/model/report.hpp"

// The geometry of a charge.
namespace sandtable::rules {

/// The way from a charger to its target: one wheel, a straight run until the two touch, and then squaring up, which
/// costs nothing.
struct ChargePath {
    double degrees = 0; ///< Of the wheel; negative to the left.
    double run = 0;
    double cost = 0;  ///< Of the wheel and the run, with what terrain adds.
    double front = 0; ///< How much of the charger's width the target is ahead of after the wheel.
    /// Where the charger ends, in contact. Unset if something is in the way or there is no room.
    std::optional<Pose> end;
};

/// The wheel of one unit about the front corner that it turns toward.
[[nodiscard]] inline Motion wheel_of(const Box& body, double degrees) {
    return {{}, body.corners().at(degrees < 0 ? 0 : 1), degrees};
}
/// How far a box goes along a way before it draws level with the nearest part of another; nothing if it already has.
[[nodiscard]] inline double run_to_draw_level(const Box& own, Vec way, const Box& other) {
    return std::max(0.0, dot(other.centre - own.centre, way) - own.extent_along(way) - other.extent_along(way));
}
/// The facing that looks at the side of a body on which a point lies.
[[nodiscard]] double facing_toward(const Box& body, Vec from);
/// Where a unit's front lies against one side of a body, as near to `wanted` as leaves a base in contact. It meets a
/// corner or the middle if it is near to that.
[[nodiscard]] Pose place_against(const Arrangement& own, const Box& body, double facing, Vec wanted);
/// A unit is not turned by more degrees than this to stand square against an enemy.
inline constexpr double sharpest_squaring = 60;

} // namespace sandtable::rules
