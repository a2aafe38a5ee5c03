#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/position.hpp"

// Going on from one phase or turn to the next. Each of these passes the phases that owe nothing and wait for nobody,
// but stops at the last of the turn. If the rules refuse, the action that they refuse is among those answered.
namespace sandtable::play {

/// Whether the turn has no stage after this one.
[[nodiscard]] bool is_last_stage(const Ruleset& ruleset, const Battle& battle);

/// Whether the phase lets anybody do more than is owed in it, and so is for the players to end.
[[nodiscard]] bool waits_for_players(const rules::Position& position);

/// "Start the battle", "Reveal the orders", "Next phase" or "End the turn".
[[nodiscard]] Message going_on_title(const Game& game);
/// After any `first` actions: starts the battle, or ends the phase or, in free play, the turn.
[[nodiscard]] Actions going_on(const Game& game, const Actions& first = {});
/// Ends the turn, by way of the phases that are left if none of them owes anything. With `sequence`, a battle that is
/// in free play follows its phases from then on.
[[nodiscard]] Actions ending_turn(const Game& game, bool sequence = false);

/// Something that cannot be put right once the battle has gone on.
struct Warning {
    Message message;
    Ids pieces;
};
/// The units that would leave their brigades with these actions, and the errors that the turn would end with.
[[nodiscard]] std::vector<Warning> warnings_before(const Game& game, const Actions& actions);

} // namespace sandtable::play
