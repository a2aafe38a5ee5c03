#pragma once

#include "rules/expressions/world.hpp"

// Counting toward a scenario's victory conditions.
namespace sandtable::rules {

[[nodiscard]] inline bool is_for(const Goal& goal, std::string_view side) {
    return goal.side.empty() || normal_id(goal.side) == normal_id(side);
}

/// What a side has of the thing that a goal counts. In the world, units that are lost by leaving the table must be
/// gone, and in their side's losses. Throws expr::Error.
[[nodiscard]] double count_toward(const World& world, const Goal& goal, const Side& side);

} // namespace sandtable::rules
