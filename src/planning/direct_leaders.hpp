#pragma once

#include "sandtable/model/action.hpp"

#include <span>

namespace sandtable::planning {

/// Whether he could be sent to lead the unit in person, with neither of them coming onto the table or leaving it.
[[nodiscard]] bool may_direct(const Game& game, const Character& character, const Unit& unit);

/// A character for as many of the units as can have one.
[[nodiscard]] std::vector<act::Join> direct_leaders(const Game& game, std::span<const Character* const> characters,
                                                    std::span<const Unit* const> units);

/// Each unit's place by price, from 0 for the cheapest. Those that have no price go by their size.
[[nodiscard]] std::map<const Unit*, int> standing_by_price(const Ruleset& ruleset, std::span<const Unit* const> units);

[[nodiscard]] inline bool is_own_race(const Character& character, const Unit& unit) {
    return !unit.race.empty() && unit.race == character.race;
}

} // namespace sandtable::planning
