#pragma once

#include "sandtable/model/action.hpp"

#include <span>

namespace sandtable::planning {

/// Whether he could be sent to lead the unit in person, with neither of them coming onto the table or leaving it.
[[nodiscard]] bool may_direct(const Game& game, const Character& character, const Unit& unit);

/// A character for as many of the units as can have one.
[[nodiscard]] std::vector<act::Join> direct_leaders(const Game& game, std::span<const Character* const> characters,
                                                    std::span<const Unit* const> units);

} // namespace sandtable::planning
