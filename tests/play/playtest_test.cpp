#include "play/playtest/scorer.hpp"
#include "sandtable/rules/plans.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <mutex>

namespace sandtable::support {
namespace {

using play::Count;
using play::Tallies;
using play::Tally;

/// Two blocks within a charge of each other, for two turns.
Scene short_clash() {
    return Scene::rank_and_file()
        .with("scenario: {turns: 2}")
        .unit("a", "at: [900, 700], weapons: [bow]")
        .unit("b", "side: blue, at: [900, 550, 180], weapons: [bow]");
}

Tally tally_of(const play::Playtest& playtest, Count first, Count games, int threads = 1) {
    return play::run_playtests({playtest}, {first, games, threads}).front();
}

std::string only_cause(const Game& game) {
    const Tally tally = tally_of({game}, 0, 2);
    CHECK(tally.unfinished == 2);
    CHECK(tally.finished() == 0);
    REQUIRE(tally.causes.size() == 1);
    return tally.causes.begin()->first;
}

Tally with_results(Count wins, Count losses, Count draws) {
    return {.sides = {{.won = {wins}}, {.won = {losses}}}, .drawn = {draws}};
}

/// Shows a scorer steps that are made by hand.
struct HandScored {
    Game game = Scene::rank_and_file()
                    .unit("victim", "at: [100, 1000], points: 100")
                    .unit("near", "side: blue, at: [600, 300]")
                    .unit("far", "side: blue, at: [900, 300]")
                    .game();
    play::ScoreSheet sheet{{game}, play::Position(game)};
    play::Scorer scorer{sheet};

    [[nodiscard]] RuleUse volley(const std::string& by, int total) const {
        return {game.ruleset->tests.find("volley"), by, "victim", total};
    }
    void step(const RuleUses& uses, int lost, bool ends_phase = false) {
        const Battle before = game.battle;
        game.battle.units.front().edit().count -= lost;
        if (game.battle.units.front()->count == 0) {
            game.battle.units.erase(game.battle.units.begin());
        }
        game.battle.turn += ends_phase ? 1 : 0;
        scorer.watch({before, {}, uses, play::Position(game)});
    }
    [[nodiscard]] Tally tally() {
        Tally made = sheet.blank;
        game.battle.victory = {3, "blue"};
        scorer.add_to(made, 7, {game});
        return made;
    }
};

} // namespace

TEST_CASE("A playtest is the same on any number of threads, and in whatever order its parts are merged", "[playtest]") {
    const play::Playtest playtest{short_clash().game(), {{"red", "random"}}, 5};
    const Tally whole = tally_of(playtest, 0, 6);
    CHECK(whole.finished() == 6);
    CHECK(whole.numbers == std::vector<play::GameRange>{{0, 6}});
    CHECK(Ids{whole.sides[0].player, whole.sides[1].player} == Ids{"random", "novice"});
    CHECK(tally_of(playtest, 0, 6, 3) == whole);

    Tallies merged{tally_of(playtest, 4, 2)};
    CHECK_FALSE(play::merge(merged, {tally_of(playtest, 0, 1)}));
    CHECK(merged.front().numbers.size() == 2);
    CHECK_FALSE(play::merge(merged, {tally_of(playtest, 1, 3)}));
    CHECK(merged.front() == whole);
}

TEST_CASE("Runs that do not belong together are not merged, and the cause is named", "[playtest]") {
    const Tally first{.numbers = {{0, 5}, {10, 20}}, .sides = {{.id = "red", .player = "novice"}}};
    const auto answer = [&](const std::function<void(Tally&)>& change) {
        Tallies whole{first};
        Tally other = first;
        other.numbers = {{5, 10}};
        change(other);
        const std::optional<Message> why = play::merge(whole, {other});
        CHECK((whole.front() == first) == why.has_value());
        return why ? why->display() : "merged";
    };
    CHECK(answer([](Tally&) {}) == "merged");
    CHECK_THAT(answer([](Tally& other) { other.numbers = {{5, 12}}; }), mentions("game 10 would be counted twice"));
    CHECK_THAT(answer([](Tally& other) { other.seed = 3; }), mentions("its seed is 3, and not 0"));
    CHECK_THAT(answer([](Tally& other) { other.sides[0].player = "random"; }), mentions("other players"));
    CHECK_THAT(answer([](Tally& other) { other.battle_digest = "x"; }), mentions("another battle"));
    CHECK_THAT(answer([](Tally& other) { other.rules_digest = "x"; }), mentions("other rules"));
    CHECK_THAT(answer([](Tally& other) { other.release = "0.0"; }), mentions("Sandtable 0.0"));
}

TEST_CASE("A game that is played again is the game that was counted", "[playtest]") {
    const play::Playtest playtest{short_clash().game(), {}, 9};
    std::map<Count, Battle> kept;
    std::mutex mutex;
    const auto keep = [&](Count number, const Game& game) {
        const std::scoped_lock lock(mutex);
        kept[number] = game.battle;
    };
    static_cast<void>(play::run_playtests({playtest}, {.first = 40, .games = 3, .threads = 2, .on_game = keep}));
    REQUIRE(kept.size() == 3);
    const Battle again = play::replay(playtest, 41).game.battle;
    CHECK(again == kept.at(41));
    CHECK(std::ranges::any_of(again.past_turns, [](const auto& turn) {
        const Unit* unit = turn->unit("a");
        return unit && !unit->orders.empty() && !unit->orders.front().reason.empty();
    }));
    CHECK(kept.at(41) != kept.at(42));
}

TEST_CASE("A cancelled playtest keeps its finished games, and a failure ends it", "[playtest]") {
    const play::Playtest playtest{short_clash().game()};
    std::stop_source stop;
    play::PlaytestRun run{.games = 1000, .threads = 1, .stop = stop.get_token()};
    run.on_game = [&](Count number, const Game&) {
        if (number == 1) {
            stop.request_stop();
        }
    };
    CHECK(play::run_playtests({playtest}, run).front() == tally_of(playtest, 0, 2));

    run = {.games = 1000, .threads = 2, .on_game = [](Count, const Game&) { throw std::runtime_error("full"); }};
    CHECK_THROWS_WITH(play::run_playtests({playtest}, run), "full");
}

TEST_CASE("A playtest deploys the reserves, and goes on from free play", "[playtest]") {
    const play::PlayedOut deployed = play::replay({short_clash().unit("c", "at: null").game()}, 0);
    CHECK(deployed.game.battle.past_turns.front()->unit("c")->on_table());
    CHECK(tally_of({short_clash().play("{do: start}").game()}, 0, 1).finished() == 1);
}

TEST_CASE("Games that cannot be played are unfinished, with the cause", "[playtest]") {
    CHECK_THAT(only_cause(short_clash().unit("c", "at: [910, 710]").game()),
               mentions("cannot start") && mentions("overlap"));
    CHECK_THAT(only_cause(Scene::rank_and_file().unit("a").game()), mentions("two sides"));
    CHECK_THAT(only_cause(play::replay({short_clash().game()}, 0).game), mentions("is over"));
    Scene lacking =
        short_clash().house_rule("tests: {luck: {name: luck}}, phases: {rally: {owes: {luck: {when: true}}}}");
    CHECK_THAT(only_cause(lacking.game()), mentions("dice are not known"));
}

TEST_CASE("A tally keeps only so many causes, whichever came first", "[playtest]") {
    Tally up;
    Tally down;
    for (int i = 0; i < 50; ++i) {
        up.add_cause(std::to_string(i), {1, i});
        down.add_cause(std::to_string(49 - i), {1, 49 - i});
    }
    CHECK(up.causes.size() == Tally::most_causes);
    CHECK(up == down);
}

TEST_CASE("A score counts a draw as half, and has Wilson's interval", "[playtest]") {
    const Tally tally = with_results(50, 30, 20);
    CHECK(tally.score(tally.sides[0]).value == Approx(0.6));
    CHECK(tally.score(tally.sides[0]).low == Approx(0.5020).margin(1e-4));
    CHECK(tally.score(tally.sides[0]).high == Approx(0.6906).margin(1e-4));
    const Tally few = with_results(3, 0, 0);
    CHECK(few.score(few.sides[0]).admits(0.5));
}

TEST_CASE("A difference is noise until enough games agree on it", "[playtest]") {
    const auto gain = [](Count better, Count worse, Count games) {
        return Tally{.pairs = games}.gain({.gain = 2 * (better - worse), .gain_squared = 4 * (better + worse)});
    };
    CHECK(gain(2, 0, 2).admits(0));
    CHECK(gain(30, 22, 200).admits(0));
    CHECK_FALSE(gain(12, 1, 200).admits(0));
    CHECK(gain(12, 1, 200).value == Approx(0.055));
    CHECK(gain(0, 0, 200).high > 0);
}

TEST_CASE("A comparison plays the same games, and takes their differences", "[playtest]") {
    const auto won_by = [](const std::string& side) {
        return play::Playtest{
            short_clash().with("scenario: {turns: 1, goals: [{for: lasting, side: " + side + "}]}").game()};
    };
    const Tallies tallies = play::run_playtests({won_by("red"), won_by("red"), won_by("blue")}, {.games = 8});
    CHECK(tallies[1].units == tallies[0].units);
    CHECK(std::pair(tallies[1].pairs, tallies[1].sides[0].gain_squared) == std::pair(8LL, 0LL));
    CHECK(tallies[2].gain(tallies[2].sides[0]).value == -1);
    CHECK(tallies[2].gain(tallies[2].sides[1]).low > 0);
}

TEST_CASE("Each of a side's plans is played beside the table as it stands", "[playtest]") {
    Scene scene = short_clash();
    scene.play(Action{act::UsePlan{"red", "Centre"}}).play(Action{act::UsePlan{"blue", "Theirs"}});
    const play::Playtests all = play::with_each_plan({scene.play("{do: move, id: a, dx: 200}").game()}, "red");
    REQUIRE(all.size() == 2);
    CHECK(all[0].game.battle.unit("a")->at->position.x == 1100);
    CHECK(all[1].game.battle.unit("a")->at->position.x == 900);
    CHECK(all[1].label == "Centre");
}

TEST_CASE_METHOD(HandScored, "Losses are credited to those who attacked in that phase, by their totals", "[playtest]") {
    step({volley("near", 3), volley("far", 1)}, 0);
    step({}, 4, true);
    step({volley("far", 0)}, 2);
    const Tally made = tally();
    CHECK(made.units[1].bases_dealt == 3'000);
    CHECK(made.units[2].bases_dealt == 3'000);
    CHECK(made.units[1].points_dealt == 15'000);
    CHECK(std::pair(made.units[0].survived, made.units[0].bases_left) == std::pair(1LL, 14LL));
    CHECK(made.sides[0].losses.at(13 * 24 + 1) == 6);
    CHECK(made.sides[1].won == play::Ending{1, 7, {{3, 1}}});
    const auto volleys = std::ranges::find(made.uses, "volley", &play::RuleTally::id);
    CHECK(std::pair(volleys->uses, volleys->games) == std::pair(3LL, 1LL));
    CHECK(std::ranges::find(made.uses, "volley.close", &play::RuleTally::id)->uses == 0);
}

TEST_CASE_METHOD(HandScored, "With no test, a loss goes to a charger or else to the last attacker", "[playtest]") {
    const bool charged = GENERATE(false, true);
    step({volley("far", 1)}, 0, true);
    game.battle.units[1].edit().this_turn.charges = charged ? "victim" : "";
    step({}, 20);
    const Tally made = tally();
    CHECK(made.units[charged ? 1 : 2].points_dealt == 100'000);
    CHECK(made.units[charged ? 2 : 1].points_dealt == 0);
    CHECK(made.units[0].survived == 0);
}

TEST_CASE("A duel is of two fresh units on an empty table, who go first in turn", "[playtest]") {
    Scene scene = short_clash().terrain("wood", {100, 100}, {100, 100});
    scene.unit("c", "at: null, count: 5, resolve: 2, disordered: true");
    const play::Playtest duel = play::duel({scene.game(), {{"red", "random"}}}, 2, 2);
    const Battle& battle = duel.game.battle;
    CHECK(battle.terrain->empty());
    REQUIRE(battle.units.size() == 2);
    CHECK(battle.units[0]->record.values == Data{{"resolve", 2.0}});
    CHECK(battle.sides[0].name != battle.sides[1].name);
    CHECK(duel.players.at("second") == "random");
    const play::Playtest novices = play::duel({scene.game()}, 0, 2);
    CHECK(play::replay(novices, 0).game.battle.sides.front().id == "first");
    const play::PlayedOut odd = play::replay(novices, 1);
    CHECK(odd.game.battle.sides.front().id == "second");
    CHECK(odd.game.battle.victory);
}

} // namespace sandtable::support
