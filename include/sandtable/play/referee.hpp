#pragma once

#include "sandtable/play/players.hpp"

// Playing on, one step or a whole game at a time.
namespace sandtable::play {

/// Settles the first thing that the battle waits for, with the others of its kind, as Sandtable proposes. With nothing
/// owed it goes on to the next phase that has anything in it, in the next turn if need be. It is refused where a person
/// must choose, where the rules lack a value, and once the battle is over.
[[nodiscard]] Reply proceed(const Position& position, const Players& players, Seed seed, const Manner& manner = {});

/// What a computer player answers to a side's orders, or to the first choice of a decision, from that side's view.
[[nodiscard]] Answer answer_of(const Player& player, const Position& position, const Decision& decision, Seed seed,
                               const Manner& manner = {});

/// What one `proceed` has done.
struct PlayedStep {
    const Battle& before; ///< Without its log.
    const Actions& actions;
    const RuleUses& uses;
    const Position& after;
};

struct PlayOutOptions {
    int last_turn = 100; ///< For a game that its rules do not end.
    std::function<void(const PlayedStep&)> on_step;
    std::stop_token stop;  ///< Breaks the game off, and hurries its players.
    bool explains = false; ///< The players give each order a reason.
};

struct PlayedOut {
    Game game;
    std::optional<Refusal>
        stopped_by; ///< Unset if the battle is over, or its last turn has been played, or it was broken off.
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
