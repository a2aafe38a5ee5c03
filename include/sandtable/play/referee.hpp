#pragma once

#include "sandtable/play/players.hpp"

// Playing on, one step or a whole game at a time.
namespace sandtable::play {

/// Settles the first thing that the battle waits for, with the others of its kind, as Sandtable proposes. With nothing
/// owed it goes on to the next phase that has anything in it, in the next turn if need be. It is refused where a person
/// must choose, where the rules lack a value, and once the battle is over.
[[nodiscard]] Reply proceed(const Position& position, const Players& players, Seed seed);

struct PlayOutOptions {
    int last_turn = 100; ///< For a game that its rules do not end.
    /// Is told of each step, with the position that it was taken in and the one that it led to.
    std::function<void(const Position&, const Actions&, const Position&)> on_step;
};

struct PlayedOut {
    Game game;
    std::optional<Refusal> stopped_by; ///< Unset if the battle is over, or its last turn has been played.
};

/// Proceeds again and again, from deployment or from any later point.
[[nodiscard]] PlayedOut play_out(Position position, const Players& players, Seed seed,
                                 const PlayOutOptions& options = {});

/// The step of a script that asks for `proceed`.
struct Proceed {
    std::optional<Seed> seed;
    const Player* player = nullptr; ///< Chooses for whichever side is asked.
};
using ScriptStep = std::variant<Action, Proceed>;

struct ScriptRun {
    Outcome outcome; ///< Its refusals are numbered by step.
    Actions actions; ///< The ordinary ones that the steps came to.
};
/// All of the steps, or the first refusal. `seed` is for those that name none.
[[nodiscard]] ScriptRun run_script(const Game& game, const std::vector<ScriptStep>& steps, Seed seed);

} // namespace sandtable::play
