#pragma once

#include "sandtable/model/battle.hpp"

// Where a game has got to, in the words that the window, the phones and the command line all use.
namespace sandtable::play {

/// "Deployment" or "Turn 2".
[[nodiscard]] Message turn_heading(int turn);
/// "Shooting: Red", "Free play" or "Over: a draw". Empty in deployment, and in a game that has no phases.
[[nodiscard]] Message phase_heading(const Game& game);
/// Both together.
[[nodiscard]] Message heading(const Game& game);

} // namespace sandtable::play
