// Whole games between computer players.

#include "games.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/playtest.hpp"
#include "sandtable/rules/apply.hpp"
#include "support/rush.hpp"

#include <QFile>
#include <atomic>
#include <chrono>
#include <fmt/format.h>
#include <thread>

namespace sandtable::bench {

namespace {

Game example(const char* name) {
    return io::load_battle(QString(":/examples/%1.battle.json").arg(name));
}

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// For each game of a playtest between novices.
double seconds_a_game(const Game& game, int games, int threads = 1) {
    return seconds_for([&] { std::ignore = play::run_playtests({{game}}, {.games = games, .threads = threads}); }) /
           games;
}

double seconds_a_replay(const Game& game, int games) {
    double seconds = 0;
    for (int seed = 0; seed < games; ++seed) {
        Actions actions;
        std::ignore = play::play_out(play::Position(game), play::every_side(game.battle, play::player_named("novice")),
                                     seed, {.on_step = [&](const play::PlayedStep& step) {
                                         std::ranges::copy(step.actions, std::back_inserter(actions));
                                     }});
        seconds += seconds_for(
            [&] { std::ignore = std::get<Applied>(rules::apply_all(*game.ruleset, game.battle, actions)); });
    }
    return seconds / games;
}

/// The armies and the terrain so many times over, side by side, under the generals of the first.
Game repeated(Game game, int times) {
    const Battle one = game.battle;
    Battle& all = game.battle;
    all.table.width *= times;
    std::ranges::for_each(all.sides, [](Side& side) { side.zone.reset(); });
    for (int copy = 1; copy < times; ++copy) {
        const Vec shift{copy * one.table.width, 0};
        for (const auto& original : one.units) {
            Unit& unit = all.units.emplace_back(*original).edit();
            unit.id += std::to_string(copy);
            unit.at->position = unit.at->position + shift;
        }
        for (const Terrain& original : *one.terrain) {
            Terrain& terrain = all.terrain.edit().emplace_back(original);
            terrain.id += std::to_string(copy);
            std::ranges::for_each(terrain.region.points, [&](Vec& point) { point = point + shift; });
        }
    }
    return game;
}

/// Times the veteran, and adds up what each turn's answers take.
class TimedVeteran final : public play::Player {
public:
    [[nodiscard]] play::Answer answer(const play::Position& view, const play::Decision& decision, play::Dice& dice,
                                      const play::Manner& manner) const override {
        play::Answer answer;
        turns[view.battle().turn] +=
            seconds_for([&] { answer = play::player_named("veteran").answer(view, decision, dice, manner); });
        return answer;
    }

    mutable std::map<int, double> turns;
};

void print_thinking(const char* name, double novice_game) {
    const Game game = example(name);
    double all = 0;
    double worst = 0;
    std::size_t turns = 0;
    for (const Side& side : game.battle.sides) {
        const TimedVeteran veteran;
        play::Players players = play::every_side(game.battle, play::player_named("novice"));
        players[side.id] = &veteran;
        std::ignore = play::play_out(play::Position(game), players, 1);
        for (const auto& [turn, seconds] : veteran.turns) {
            all += seconds;
            worst = std::max(worst, seconds);
        }
        turns += veteran.turns.size();
    }
    fmt::print("the veteran's turn, {}: {:.2f} s, or {:.0f} novice games of Miller's Cross; at worst {:.0f}\n",
               game.battle.name, all / static_cast<double>(turns), all / static_cast<double>(turns) / novice_game,
               worst / novice_game);
}

double resident_megabytes() {
    QFile status("/proc/self/status");
    const QStringList words = status.open(QIODevice::ReadOnly)
                                  ? QString::fromLatin1(status.readAll()).simplified().split(' ')
                                  : QStringList();
    return words.value(words.indexOf("VmRSS:") + 1).toDouble() * 1.024 / 1000;
}

const play::Player& contender(const std::string& name) {
    return name == "rush" ? support::plain_rush() : play::player_named(name);
}

/// The first player takes the first side in even games. A draw counts as half, as does a game that does not end.
void print_match(const Game& game, const std::string& player, const std::string& rival, int games) {
    constexpr play::Seed first_seed = 1'000'000;
    std::atomic<int> next = 0;
    std::atomic<int> wins = 0;
    std::atomic<int> draws = 0;
    std::atomic<int> stopped = 0;
    const auto work = [&] {
        for (int number = next++; number < games; number = next++) {
            const std::string& own = game.battle.sides.at(number % 2).id;
            play::Players players = play::every_side(game.battle, contender(rival));
            players[own] = &contender(player);
            const std::optional<Victory> victory =
                play::play_out(play::Position(game), players, first_seed + number).game.battle.victory;
            wins += victory && victory->winner == own ? 1 : 0;
            draws += !victory || victory->winner.empty() ? 1 : 0;
            stopped += victory ? 0 : 1;
        }
    };
    std::vector<std::jthread> threads(std::max(1U, std::thread::hardware_concurrency()));
    std::ranges::generate(threads, [&] { return std::jthread(work); });
    threads.clear();
    fmt::print("{} against {}, {}: {:.1f}% ({} won and {} drawn of {}; {} unfinished)\n", player, rival,
               game.battle.name, 100 * (wins + draws / 2.0) / games, wins.load(), draws.load(), games, stopped.load());
    static_cast<void>(std::fflush(stdout));
}

} // namespace

void run_counted_games(int games) {
    seconds_a_game(example("4-millers-cross"), games);
}

void run_games() {
    const Game game = example("4-millers-cross");
    const double one = seconds_a_game(game, 500);
    const double replay = seconds_a_replay(game, 500);
    fmt::print("novice games of Miller's Cross: {:.0f} a second, {:.2f} times as long as their bare replay\n", 1 / one,
               one / replay);
    fmt::print("two threads: {:.2f} times as quick as one\n", one / seconds_a_game(game, 1000, 2));
    fmt::print("ten times the units: {:.1f} times as long\n", seconds_a_game(repeated(game, 10), 40) / one);
    print_thinking("4-millers-cross", one);
    print_thinking("2-amberford", one);
    std::atomic<int> played = 0;
    const auto note_memory = [&](play::Count /*number*/, const Game& /*end*/) {
        if (const int count = ++played; count == 1'000 || count == 5'000 || count == 10'000) {
            fmt::print("memory after {} games: {:.0f} MB\n", count, resident_megabytes());
        }
    };
    std::ignore = play::run_playtests({{game}}, {.games = 10'000, .on_game = note_memory});
}

void run_matches(int games, const std::string& wanted) {
    const auto match = [&](const Game& game, const std::string& player, const std::string& rival) {
        if (fmt::format("{} against {}, {}", player, rival, game.battle.name).find(wanted) != std::string::npos) {
            print_match(game, player, rival, games);
        }
    };
    const auto mirrored = [](const char* name) {
        return io::load_battle(QString(SANDTABLE_SOURCE_DIR "/tests/data/matches/%1.battle.json").arg(name));
    };
    for (const Game& game : {example("4-millers-cross"), mirrored("hosts"), mirrored("raiders")}) {
        match(game, "novice", "random");
        match(game, "veteran", "novice");
        match(game, "veteran", "rush");
    }
    for (const Game& game : {example("1-chinhat"), example("2-amberford"), mirrored("warbands"), mirrored("regiments"),
                             mirrored("elements"), mirrored("volleys")}) {
        match(game, "veteran", "novice");
    }
}

} // namespace sandtable::bench
