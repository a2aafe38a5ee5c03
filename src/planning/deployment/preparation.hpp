#pragma once

#include "sandtable/model/action.hpp"

// What is done to a side's reserves before they are placed.
namespace sandtable::planning {

/// Forms each unit for the march, if it may be and is then no deeper than `depth`.
[[nodiscard]] Actions form_for_march(const Game& game, const std::string& side, double depth);
/// Puts each character with a unit that suits him, the general first.
[[nodiscard]] Actions join_characters(const Game& game, const std::string& side);

} // namespace sandtable::planning
