#pragma once

#include "sandtable/play/decisions.hpp"

// Phases in which nothing is owed, and the players move or attack as they like. A person simply does so. A computer
// player has to be asked.
namespace sandtable::play {

/// Whether what a phase or an order allows includes such a test.
[[nodiscard]] bool lists_attack(const Ruleset& ruleset, const Ids& allows);
/// Where no phase carries out an order, the players move their units by hand.
[[nodiscard]] bool moves_freely(const Ruleset& ruleset, const Phase& phase);

/// Whether the phase leaves the unit to move or to attack, and it has yet to.
[[nodiscard]] bool is_free_to_act(const Game& game, const Unit& unit);

/// A decision to go on for each side that has such a unit, unless something that is `waiting` must come first. A
/// computer player answers it with `actions`.
[[nodiscard]] std::vector<Decision> free_decisions(const Game& game, const std::vector<Decision>& waiting);

} // namespace sandtable::play
