#include "sandtable/rules/scenario.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scenarios.hpp"

using namespace sandtable;
using namespace support;

namespace {

/// Two units a side, of which `a` is at the objective and `b` is near the north edge.
Scene contest(const std::string& keys, const std::string& rules = {}) {
    Scene scene = scenario_scene("objectives: [{id: well, name: 'the Well', at: [400, 600]}], " + keys, rules);
    scene.unit("a", "at: [400, 620], points: 100").unit("b", "at: [900, 40], points: 50");
    return scene.unit("c", "side: blue, at: [1400, 300, 180], points: 70")
        .unit("d", "side: blue, at: [1600, 300, 180]");
}

} // namespace

TEST_CASE("a scenario ends a battle in free play, under rules that have no phases and no victory", "[scenario]") {
    Scene scene = contest("turns: 2, goals: [{for: holding, points: 3}]").play("{do: start}, {do: end-turn}");
    CHECK(winner_in(scene) == "nobody yet");
    CHECK(rules::score_of(rules::Position(scene.game())).last_turn == 2);
    scene.play("{do: end-turn}");
    CHECK(winner_in(scene) == "red");
    CHECK(scene.battle().turn == 2);
    CHECK_THAT(scene.log(), mentions("The score: red 3, blue 0."));

    scene.play("{do: free-play}, {do: end-turn}, {do: end-turn}");
    CHECK(winner_in(scene) == "nobody yet");
}

TEST_CASE("each kind of victory condition counts what it says", "[scenario]") {
    const auto [goal, actions, points] = GENERATE(table<std::string, std::string, std::string>({
        {"for: holding, place: well, points: 2", "", "2 to 0"},
        {"for: holding, side: blue", "", "0 to 0"},
        {"for: units-in, place: own-half", "", "1 to 2"},
        {"for: units-in, place: own-half", ", {do: event, id: c, event: rout}", "1 to 1"},
        {"for: units-destroyed", ", {do: lose, id: a, count: 20}", "0 to 1"},
        {"for: units-destroyed", ", {do: place, id: c, at: null}", "1 to 0"},
        {"for: points-destroyed, points: 0.1", ", {do: lose, id: c, count: 20}, {do: lose, id: a, count: 5}", "7 to 0"},
        {"for: breaking", ", {do: event, id: c, event: rout}", "1 to 0"},
        {"for: breaking, share: 51", ", {do: lose, id: c, count: 20}", "0 to 0"},
        {"for: lasting, side: blue", "", "0 to 1"},
        {"for: holding, each_turn: true", ", {do: end-turn}, {do: end-turn}, {do: move, id: a, dy: 90}, {do: end-turn}",
         "2 to 0"},
    }));
    CAPTURE(goal, actions);
    Scene scene = contest("goals: [{" + goal + "}]").play("{do: start}" + actions);
    CHECK(points_in(scene) == points);
}

TEST_CASE("a length and victory conditions each replace their own part of the ruleset's victory", "[scenario]") {
    const std::string rules =
        "phases: {moves: {allows: [move]}}, victory: {ends: 'turn >= 2', score: '-sum(army, points)'}";
    const auto [keys, turns, winner] = GENERATE(table<std::string, int, std::string>(
        {{"turns: null", 2, "blue"}, {"turns: 3", 3, "blue"}, {"goals: [{for: holding}]", 2, "red"}}));
    Scene scene = contest(keys, rules).play("{do: start, sequence: true}");
    for (int turn = 0; turn < turns; ++turn) {
        CHECK(winner_in(scene) == "nobody yet");
        scene.play("{do: end-turn}");
    }
    CHECK(winner_in(scene) == winner);
}

TEST_CASE("an outright win beats the points, which decide between two such wins", "[scenario]") {
    const std::string goals = "goals: [{for: lasting, side: blue, points: 9}, {for: units-destroyed, wins_at: 1}]";
    Scene scene = contest(goals).play("{do: start}, {do: lose, id: c, count: 20}");
    SECTION("one side") {
        CHECK(winner_in(scene.play("{do: end-turn}")) == "red");
        CHECK_THAT(scene.log(), mentions("Outright victory to red for destroying 1 enemy unit."));
    }
    SECTION("both") {
        CHECK(winner_in(scene.play("{do: lose, id: a, count: 20}, {do: end-turn}")) == "blue");
    }
}

TEST_CASE("a unit that leaves by its way off is not lost, and does not come back", "[scenario]") {
    const std::string goals =
        "goals: [{for: leaving, side: red, place: north-edge, points: 5}, {for: units-destroyed}]";
    const std::string rules = GENERATE(as<std::string>(), "", "movement: {leaving: null}");
    const std::string way = GENERATE(as<std::string>(), "{do: move, id: b, dy: -40}", "{do: move, id: b, dy: -90}",
                                     "{do: move, id: b, dy: -20}, {do: place, id: b, at: null}");
    CAPTURE(rules, way);
    Scene scene = contest(goals, rules).play("{do: start}, " + way);
    CHECK(scene.findings() == "none");
    scene.play("{do: end-turn}");
    CHECK(scene.place("b") == "reserve");
    CHECK(points_in(scene) == "5 to 0");
    CHECK_THAT(scene.answer_to("{do: place, id: b, at: {x: 900, y: 40}}"), mentions("for good"));
}

TEST_CASE("a unit does not leave by falling short of the edge, fleeing over it or being on the wrong side",
          "[scenario]") {
    const auto [side, actions] = GENERATE(table<std::string, std::string>({
        {"red", "{do: move, id: b, dy: -30}"},
        {"red", "{do: place, id: b, at: null}"},
        {"red", "{do: move, id: b, dy: -10}, {do: move, id: b, dy: -200, because: rout}"},
        {"blue", "{do: move, id: b, dy: -40}"},
    }));
    CAPTURE(side, actions);
    Scene scene = contest("goals: [{for: leaving, place: north-edge, side: " + side + "}]");
    CHECK(points_in(scene.play("{do: start}, " + actions + ", {do: end-turn}")) == "0 to 0");
}

TEST_CASE("a scenario is said back in plain sentences", "[scenario]") {
    Scene scene = contest("turns: 6, arrivals: [{pieces: [c, d], turn: 3, by: own-edge}], goals: ["
                          "{for: holding, points: 2, each_turn: true, wins_at: 3}, {for: units-in, place: enemy-half}, "
                          "{for: leaving, side: red, place: north-edge, wins_at: 2}]");
    Ids sentences;
    std::ranges::transform(rules::describe_scenario(*scene.game().ruleset, scene.battle()),
                           std::back_inserter(sentences),
                           [](const Message& each) { return each.text(LengthUnit::Inch); });
    const std::string holding = "2 points to either side for each objective held as each turn ends. "
                                "Outright victory to either side for holding 3 objectives.";
    CHECK(sentences == Ids{"The battle lasts 6 turns. The side with the most points then wins.", holding,
                           "1 point to either side for each unit in the enemy's half at the end.",
                           "Outright victory to red for getting 2 units off by the north edge.",
                           "the Well: held by the greater strength within 3 in.",
                           "Due in turn 3 by their own edge: c and d."});
}

TEST_CASE("setting the table up again keeps the points that have been scored", "[scenario]") {
    Scene scene = contest("goals: [{for: holding, each_turn: true}]").play("{do: start}, {do: end-turn}");
    Setting setting = scene.battle();
    setting.scenario.so_far = {};
    setting.scenario.turns = 9;
    CHECK(points_in(scene.play({act::SetUp{setting}})) == "1 to 0");
}
