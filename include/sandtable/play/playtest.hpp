#pragma once

#include "sandtable/play/referee.hpp"
#include "sandtable/play/tally.hpp"

// Having the computer play one battle many times.
namespace sandtable::play {

inline constexpr std::string_view usual_player = "novice";
inline constexpr Count most_games = 1'000'000'000; ///< Every game's number is less.
inline constexpr int most_threads = 1024;

/// All that a game depends on, apart from its number. A battle that has not begun has its reserves deployed and is
/// started, and one in free play goes on under the phases from its next turn.
struct Playtest {
    Game game;
    std::map<std::string, std::string> players; ///< Names by side id. Any other side has the usual player.
    Seed seed = 0;
    std::string label;
    bool swaps_sides = false; ///< In odd games the sides take their turns in the opposite order.
};
using Playtests = std::vector<Playtest>;

struct PlaytestRun {
    Count first = 0;
    Count games = 100;
    int threads = 0;      ///< Zero for every core.
    std::stop_token stop; ///< The games that are under way are then left out.
    /// Is told of each game number that has been played, with the first playtest's game. Several threads may call it
    /// at once. What it throws ends the run, and is thrown again from there.
    std::function<void(Count, const Game&)> on_game;
};

/// Plays each game number under each of the playtests, which must have the same sides. A game that cannot start or go
/// on is counted as unfinished, with its cause.
[[nodiscard]] Tallies run_playtests(const Playtests& playtests, const PlaytestRun& run);

/// One of those games again, with a reason for each order.
[[nodiscard]] PlayedOut replay(const Playtest& playtest, Count number, const std::stop_token& stop = {});

/// The playtest as it stands, and then under each of a side's plans.
[[nodiscard]] Playtests with_each_plan(const Playtest& playtest, std::string_view side);

/// Two of the battle's units, fresh, facing each other on an empty table until one is lost or ends a turn routing. Each
/// is a side, called `first` and `second`, and has the player of its own. Where units need a leader they bring theirs.
[[nodiscard]] Playtest duel(const Playtest& playtest, std::size_t first, std::size_t second);

} // namespace sandtable::play
