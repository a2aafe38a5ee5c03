#pragma once

#include "sandtable/model/action.hpp"

// Going past the phases in which there is nothing to do.
namespace sandtable::play {

/// Whether the turn has no stage after this one.
[[nodiscard]] bool is_last_stage(const Ruleset& ruleset, const Battle& battle);
/// The actions, and then one to end each phase that owes nothing and waits for nobody. They never end a turn.
[[nodiscard]] Actions passing_empty_phases(const Game& game, Actions first);
/// What ends the turn: by way of the phases that are left, if none of them owes anything.
[[nodiscard]] Actions ending_turn(const Game& game);

} // namespace sandtable::play
