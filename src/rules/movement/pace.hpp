#pragma once

#include "going.hpp"

// Moves of a unit that cost more or less than their length, whatever the ground.
namespace sandtable::rules {

/// What a pace of nothing is reckoned as, so that costs stay finite.
inline constexpr double least_pace = 0.01;

/// The share of its usual pace at which a unit goes: that of its direction or of its order, whichever is slower.
[[nodiscard]] double pace_of(const Journey& journey);
/// The same for carrying out an order.
[[nodiscard]] double pace_under(const PieceScope& unit, const Order& order);
/// Gives the journey its pace, and bars the route if that is none.
void set_pace(Journey& journey, Route& route);
/// Says how much of the journey is a free pivot, and whether an earlier one must now be paid for.
void allow_for_free_pivots(Journey& journey, Route& route);

} // namespace sandtable::rules
