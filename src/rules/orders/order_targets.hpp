#pragma once

#include "rules/expressions/world.hpp"

// Whom an order may be aimed at, and whom it is when nobody says.
namespace sandtable::rules {

/// Whether the piece is an enemy unit, or an enemy character and the order may name one.
[[nodiscard]] bool is_enemy_for(const PieceScope& unit, const Order& order, Subject target);

/// Whether the piece is such an enemy, and meets those of the order's conditions that ask about its target.
[[nodiscard]] bool may_aim_at(const PieceScope& unit, const Order& order, Subject target);

/// Whether the target is ahead of the unit, or the order's wheel can bring it so. Both must be on the table.
[[nodiscard]] bool can_head_for(const PieceScope& unit, const Order& order, Subject target);

/// Of the enemies that the order may be aimed at, the nearest that a charge can reach, or else the nearest ahead.
[[nodiscard]] std::optional<Subject> natural_target(const PieceScope& unit, const Order& order);

/// The nearest enemy unit ahead, whatever any order says.
[[nodiscard]] std::optional<Subject> nearest_ahead(const PieceScope& unit);

} // namespace sandtable::rules
