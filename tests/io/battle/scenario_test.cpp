#include "sandtable/documents/battle_report.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/players.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scenarios.hpp"

using namespace sandtable;
using namespace support;

TEST_CASE("a scenario and all that has come of it are saved, and open again", "[scenario]") {
    Scene scene = Scene::rank_and_file().with(
        "scenario: {turns: 2, objectives: [{id: well, name: Well, at: [0, 0], within: '2 m'}], "
        "zones: [{id: camp, area: {x: 1, y: 2, width: 3, depth: 4}}], "
        "arrivals: [{pieces: [B, c], turn: 1, by: pike, edge: south-edge}], "
        "goals: [{for: holding, each_turn: true, points: 0.5}, {for: breaking, share: 30, wins_at: 1}, "
        "{for: leaving, side: red, place: north-edge}]}, "
        "terrain: [{id: pike, type: road, width: 50, path: [[600, 0], [600, 1200]]}]");
    scene.unit("a", "at: [900, 10]").unit("b", "at: null").unit("c", "at: null").unit("d");
    scene.play(
        "{do: start}, {do: skip, id: b}, {do: proceed}, {do: place, id: c, at: null}, {do: move, id: a, dy: -10}, "
        "{do: end-turn}, {do: skip, id: b}, {do: end-turn}");
    const Scenario& scenario = scene.battle().scenario;
    CHECK(scenario.so_far ==
          ScenarioRecord{{{1, "red", 0.5}, {2, "red", 0.5}}, {{"a", TableEdge::North}}, {{"b", 2}}, {"c"}, true});
    CHECK(io::parse_battle(io::battle_text(scene.game()), "saved.battle.json").battle.scenario == scenario);
}

TEST_CASE("a scenario that is badly written is refused, with the place and the cause", "[scenario]") {
    const auto [keys, problem] = GENERATE(table<std::string, std::string>({
        {"turns: 0", "scenario.turns"},
        {"goals: [{for: holdng}]", R"(scenario.goals[0].for: unknown value "holdng"; did you mean "holding"?)"},
        {"goals: [{for: leaving}]", "place"},
        {"goals: [{for: lasting, wins_at: 2}]", R"("wins_at" does not go with "for": "lasting")"},
        {"goals: [{for: units-destroyed, each_turn: true}]", "scenario.goals[0].each_turn"},
        {"objectives: [{id: a, at: [1, 1]}, {id: A, at: [2, 2]}]", "scenario.objectives[1].id"},
        {"objectives: [{id: centre, at: [1, 1]}]", "is taken by another place"},
        {"arrivals: [{pieces: [], turn: 2, by: own-edge}]", "needs at least one piece"},
        {"arrivals: [{pieces: [a, a], turn: 2, by: own-edge}]", R"("a" arrives twice)"},
    }));
    CAPTURE(keys);
    CHECK_THROWS_WITH(Scene::rank_and_file().with("scenario: {" + keys + "}").game(), mentions(problem));
}

TEST_CASE("an older file's remark under the key scenario stays a remark", "[scenario]") {
    const std::string remark = GENERATE(as<std::string>(), "'Hold the ford'", "{title: 'Hold the ford', turns: 6}",
                                        "{turns: 6, objectives: ['Hold the ford']}", "['Hold the ford']");
    Scene scene = Scene::rank_and_file().with("scenario: " + remark);
    CHECK(scene.battle().scenario == Scenario());
    CHECK_THAT(io::battle_text(scene.game()), mentions("Hold the ford"));

    Setting setting = scene.battle();
    setting.scenario.turns = 4;
    const std::string saved = io::battle_text(scene.play({act::SetUp{setting}}).game());
    CHECK_THAT(saved, mentions("old_scenario") && mentions("Hold the ford"));
    CHECK(io::parse_battle(saved, "saved.battle.json").battle.scenario.turns == 4);
}

TEST_CASE("Tollgate plays to its end, and its report gives the scenario's conditions and score", "[scenario]") {
    const play::Seed seed = GENERATE(1, 2);
    const Game start = io::load_battle(":/examples/5-tollgate.battle.json");
    CHECK(rules::check(*start.ruleset, start.battle).findings.empty());
    const play::PlayedOut played =
        play::play_out(rules::Position(start), play::every_side(start.battle, play::player_named("random")), seed);
    REQUIRE(played.game.battle.victory);
    CHECK(played.game.battle.victory->turn <= 6);
    CHECK_FALSE(played.game.battle.past_turns.at(2)->unit("knights")->on_table());
    CHECK(played.game.battle.past_turns.at(3)->unit("knights")->on_table());
    CHECK_THAT(documents::battle_report(played.game, LengthUnit::Inch).toStdString(),
               mentions("are the scenario's own") && mentions("The battle lasts 6 turns.") &&
                   mentions("<strong>The Wardens: "));
}
