#include "play/game_watcher.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/catch.hpp"
#include "support/random_battle.hpp"

#include <QDir>

// Whole games between random players, with nothing overruled.
namespace sandtable::support {
namespace {

struct WatchedGame {
    play::PlayedOut played;
    GameWatcher watcher;
    std::optional<Game> before_fault; ///< As it stood before the first step that went wrong.
};

play::Players random_players(const Game& game) {
    return play::every_side(game.battle, play::player_named("random"));
}

WatchedGame play_watched(const Game& game, unsigned seed, int last_turn, int steps_to_a_reopening = 1) {
    WatchedGame watched{.watcher = GameWatcher(steps_to_a_reopening)};
    play::Position before(game);
    const auto watch = [&](const play::PlayedStep& step) {
        if (watched.before_fault) {
            return;
        }
        watched.watcher.watch(before, step.actions, step.after);
        if (!watched.watcher.faults().empty()) {
            watched.before_fault = before.game();
        }
        before = step.after;
    };
    watched.played = play::play_out(play::Position(game), random_players(game), seed, {last_turn, watch});
    return watched;
}

/// "none" if all went well.
std::string fault_in(const WatchedGame& game) {
    if (!game.watcher.faults().empty()) {
        return game.watcher.faults().front();
    }
    return game.played.stopped_by ? "stopped: " + game.played.stopped_by->message.display() : "none";
}

constexpr int turns_of_a_random_game = 8;

} // namespace

TEST_CASE("Games on random armies and tables never go wrong") {
    const std::string ruleset = GENERATE("rank-and-file", "fantasy-warlord", "john-company");
    constexpr unsigned games = 10;
    unsigned with_fights = 0;
    for (unsigned seed = 1; seed <= games; ++seed) {
        const WatchedGame game = play_watched(random_battle(ruleset, seed), seed, turns_of_a_random_game);
        CAPTURE(ruleset, seed);
        CHECK(fault_in(game) == "none");
        with_fights += game.watcher.saw_a_fight() ? 1 : 0;
    }
    CHECK(with_fights >= games / 4);
}

TEST_CASE("Every example battle ends by the eighth turn, with no value lacking") {
    const auto [example, games] = GENERATE(
        table<QString, unsigned>({{"1-chinhat", 1}, {"2-amberford", 1}, {"4-millers-cross", 6}, {"5-tollgate", 3}}));
    const Game start = io::load_battle(":/examples/" + example + ".battle.json");
    for (unsigned seed = 1; seed <= games; ++seed) {
        const WatchedGame game = play_watched(start, seed, 20, 10);
        CAPTURE(example.toStdString(), seed);
        CHECK(fault_in(game) == "none");
        REQUIRE(game.played.game.battle.victory);
        CHECK(game.played.game.battle.victory->turn <= 8);
    }
}

TEST_CASE("A game that is saved and reopened after every step ends as it would have") {
    const std::string ruleset = GENERATE("rank-and-file", "fantasy-warlord", "john-company");
    constexpr unsigned seed = 301;
    constexpr int last_turn = 4;
    Game game = random_battle(ruleset, seed);
    const Battle in_one_go = play::play_out(play::Position(game), random_players(game), seed, {last_turn}).game.battle;
    while (!game.battle.victory && game.battle.turn <= last_turn) {
        const play::Proceed step{seed, &play::player_named("random")};
        game.battle = std::get<Applied>(play::run_script(game, {step}, 0).outcome).battle;
        game = io::parse_battle(io::battle_text(game), "reopened.battle.json");
    }
    CHECK(game.battle == in_one_go);
}

// docs/architecture.md says how to run it. A game that goes wrong is saved as it stood before the step at fault.
TEST_CASE("Many more random games", "[.soak]") {
    const std::string ruleset = GENERATE("rank-and-file", "fantasy-warlord", "john-company");
    const unsigned first = qEnvironmentVariable("SANDTABLE_FIRST_GAME", "1").toUInt();
    const unsigned games = qEnvironmentVariable("SANDTABLE_GAMES", "1000").toUInt();
    for (unsigned seed = first; seed < first + games; ++seed) {
        const int steps_to_a_reopening = 20 + static_cast<int>(seed % 40);
        const WatchedGame game =
            play_watched(random_battle(ruleset, seed), seed, turns_of_a_random_game, steps_to_a_reopening);
        const std::string fault = fault_in(game);
        const std::string file = fmt::format("{}-{}.battle.json", ruleset, seed);
        if (fault != "none") {
            io::save_battle(game.before_fault.value_or(game.played.game),
                            QDir::temp().filePath(QString::fromStdString(file)));
        }
        CAPTURE(file);
        CHECK(fault == "none");
    }
}

} // namespace sandtable::support
