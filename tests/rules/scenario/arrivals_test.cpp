#include "sandtable/planning/deploy.hpp"
#include "sandtable/rules/views.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scenarios.hpp"

using namespace sandtable;
using namespace support;

namespace {

constexpr const char* to_turn_2 = "{do: start}, {do: end-turn}";

/// `a` is due in turn 2, and a road runs from north to south at x = 600.
Scene relief(const std::string& arrival, const std::string& rules = {}) {
    Scene scene = scenario_scene("zones: [{id: camp, area: {x: 1000, y: 800, width: 200, depth: 200}}], "
                                 "arrivals: [{turn: 2, " +
                                     arrival + "}]",
                                 rules);
    scene.with("terrain: [{id: pike, type: road, width: 50, path: [[600, -50], [600, 500], [600, 1200]]}]");
    return scene.unit("a", "at: null").unit("foe", "side: blue, at: [1500, 300, 180]");
}

} // namespace

TEST_CASE("reinforcements come on only in their turn and by their way", "[scenario]") {
    const auto [by, at, answer] = GENERATE(table<std::string, std::string, std::string>({
        {"west-edge", "x: 80, y: 300, facing: 90", "allowed"},
        {"west-edge", "x: 120, y: 300, facing: 90", "a must come on by the west edge."},
        {"own-edge", "x: 200, y: 1120", "allowed"},
        {"pike", "x: 600, y: 80, facing: 180", "allowed"},
        {"pike", "x: 600, y: 600", "a must come on by the road \"pike\"."},
        {"pike", "x: 750, y: 1120", "a must come on by the road \"pike\"."},
        {"pike, edge: south-edge", "x: 600, y: 80, facing: 180",
         "a must come on by the road \"pike\", at the south edge."},
        {"camp", "x: 1100, y: 800", "allowed"},
        {"camp", "x: 1100, y: 700", "a must come on in camp."},
    }));
    CAPTURE(by, at);
    Scene scene = relief("pieces: [a], by: " + by).play("{do: start}");
    const std::string placing = "{do: place, id: a, at: {" + at + "}}";
    CHECK_THAT(scene.answer_to(placing), mentions("not due until turn 2"));
    CHECK(scene.play("{do: end-turn}").answer_to(placing) == answer);
}

TEST_CASE("a reinforcement that is due is owed until it comes on or waits a turn", "[scenario]") {
    Scene scene = relief("pieces: [a], by: pike").play(to_turn_2);
    CHECK_THAT(scene.answer_to("{do: end-turn}"), mentions("a must come on"));
    scene.play("{do: skip, id: a}, {do: end-turn}, {do: proceed}");
    CHECK(scene.battle().turn == 3);
    CHECK(scene.place("a") == "600 1120 0");
    CHECK(scene.answer_to("{do: place, id: a, at: null}, {do: end-turn}, {do: end-turn}") == "allowed");
}

TEST_CASE("the referee finds room for reinforcements at a crowded way on, or has them wait", "[scenario]") {
    SECTION("beside a road") {
        Scene scene =
            relief("pieces: [a, b, c], by: pike, edge: south-edge").unit("b", "at: null").character("c", "at: null");
        scene.play(to_turn_2).play("{do: proceed}");
        CHECK(scene.findings() == "none");
        CHECK(scene.laid("a").at.value().position.y == Approx(1120));
        CHECK(scene.laid("b").at.value().position.y == Approx(1120));
        CHECK(scene.place("c") != "reserve");
    }
    SECTION("beside ground where they may not stand") {
        const std::string rule = GENERATE(as<std::string>(), "passable: false", "may_halt: false");
        Scene scene = relief("pieces: [a], by: own-edge", "terrain: {wood: {" + rule + "}}");
        scene.terrain("wood", {700, 1100}, {300, 100}).play(to_turn_2).play("{do: proceed}");
        CHECK(scene.laid("a").at.value().position.x == Approx(1052).margin(3));
    }
    SECTION("in a zone that the enemy fills") {
        Scene scene =
            relief("pieces: [a], by: camp").unit("host", "side: blue, count: 100, files: 10, at: [1100, 800]");
        scene.play(to_turn_2).play("{do: proceed}");
        CHECK(scene.place("a") == "reserve");
        CHECK_THAT(scene.log(), mentions("a will wait off the table"));
        scene.play("{do: lose, id: host, count: 100}, {do: end-turn}, {do: proceed}");
        CHECK(scene.place("a") == "1100 860 0");
    }
}

TEST_CASE("where turns alternate, reinforcements come in their own side's turn, whatever the phase", "[scenario]") {
    Scene scene = relief("pieces: [b], by: own-edge", "turns: alternate, phases: {talk: {allows: [reform]}}");
    scene.unit("b", "side: blue, at: null").play("{do: start, sequence: true}, {do: next-phase}, {do: next-phase}");
    const std::string placing = "{do: place, id: b, at: {x: 300, y: 80, facing: 180}}";
    CHECK_THAT(scene.answer_to(placing), mentions("only in the turn of blue"));
    CHECK(scene.play("{do: next-phase}").answer_to(placing) == "allowed");
}

TEST_CASE("a character cannot come sooner by joining a unit", "[scenario]") {
    Scene scene = relief("pieces: [c], by: own-edge").unit("b").character("c", "at: null").play("{do: start}");
    CHECK_THAT(scene.answer_to("{do: join, id: c, unit: b}"), mentions("not due until turn 2"));
}

TEST_CASE("deployment leaves reinforcements in reserve, and warns of one that is on the table", "[scenario]") {
    Scene scene =
        relief("pieces: [a], by: pike").unit("b", "at: null, brigade: c").character("c", "at: null, leads: a");
    const planning::Deployment deployment = planning::deploy(scene.game());
    CHECK(deployment.placed == 1);
    CHECK(deployment.left_over.empty());
    std::ranges::for_each(deployment.actions, [&](const Action& action) { scene.play(action); });
    CHECK(scene.place("a") == "reserve");
    CHECK(scene.place("b") != "reserve");
    CHECK_THAT(scene.play("{do: place, id: a, at: {x: 300, y: 600}}").findings(), mentions("early-arrival a"));
    CHECK(scene.play("{do: remove, pieces: [a]}").battle().scenario.arrivals.empty());
}

TEST_CASE("a side whose units are yet to come is not broken", "[scenario]") {
    Scene scene =
        scenario_scene("goals: [{for: breaking, wins_at: 1}], arrivals: [{pieces: [a, b], turn: 3, by: own-edge}]");
    scene.unit("a", "at: null").unit("b", "at: null").unit("c").unit("foe", "side: blue, at: [1500, 300, 180]");
    CHECK(winner_in(scene.play("{do: start}, {do: lose, id: c, count: 20}, {do: end-turn}")) == "nobody yet");
}

TEST_CASE("other sides are told nothing of hidden reinforcements", "[scenario]") {
    Scene scene =
        relief("pieces: [b], by: pike").unit("b", "at: null, hidden: true").play(to_turn_2).play("{do: skip, id: b}");
    const Ruleset& ruleset = *scene.game().ruleset;
    const Battle seen = rules::view_for(ruleset, scene.battle(), "blue");
    CHECK(seen.scenario.arrivals.empty());
    CHECK(seen.scenario.so_far == ScenarioRecord());
    CHECK(seen.log->size() + 1 == scene.battle().log->size());
    CHECK(rules::view_for(ruleset, scene.battle(), "red").scenario == scene.battle().scenario);
}
