#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable {

using namespace support;

namespace {

/// A line of 100 x 40 at 900, 600, and another facing it across 160 mm.
Scene facing_lines(const std::string& keys = {}) {
    return Scene::fantasy_warlord().unit("a", keys).unit("foe", "side: blue, at: [900, 440, 180]");
}

} // namespace

TEST_CASE("No order carries a base through an enemy") {
    Scene scene = facing_lines().play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -400}") == "a cannot pass through foe.");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -220}") == "a cannot pass through foe.");
    CHECK(scene.answer_to("{do: move, ids: [a], dx: 98}, {do: move, ids: [a], dy: -400}") == "allowed");
    CHECK(scene.answer_to("{do: move, ids: [a], dx: 97}, {do: move, ids: [a], dy: -400}") != "allowed");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -400, because: rout}") == "allowed");
    CHECK(scene.answer_to("{do: place, id: a, at: {x: 900, y: 200}}") == "allowed");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -160}, {do: wheel, ids: [a], degrees: 170}") ==
          "a cannot pass through foe.");
}

TEST_CASE("A unit on top of an enemy may only back out by the side that it came in") {
    Scene scene = facing_lines("files: 10").play("{do: start}, {do: move, ids: [a], dy: -205}");
    CHECK(scene.findings() == "overlap a foe");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -30}") == "a may only back straight out of foe.");
    CHECK(scene.answer_to("{do: move, ids: [foe], dy: 50}") == "foe may only back straight out of a.");
    CHECK(scene.play("{do: move, ids: [a], dy: 45}").findings() == "none");
    CHECK(scene.state("a").trail.ways_out.empty());
}

TEST_CASE("Friends pass through each other unless the ruleset says not, and pieces that move together never meet") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "at: [900, 500]");
    CHECK(Scene(scene).answer_to("{do: start}, {do: move, ids: [a], dy: -300}") == "allowed");
    scene.house_rule("version: 2, movement: {paths: {through_friends: false}}").play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -300}") == "a cannot pass through b.");
    CHECK(scene.answer_to("{do: move, ids: [a, b], dy: -300}") == "allowed");
}

TEST_CASE("Going costs from when a unit enters until its last rank is clear, and the worst ground counts") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 300")
                      .terrain("wood", {800, 520}, {200, 50})
                      .terrain("broken-ground", {800, 510}, {200, 30})
                      .play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -201}") ==
          "a would spend 30.1 cm this turn, slowed by wood and broken ground; their allowance is 30 cm.");
    scene.play("{do: move, ids: [a], dy: -60}, {do: move, ids: [a], dy: -140}");
    CHECK(scene.state("a").this_turn.distance == 200);
    CHECK(within(std::abs(scene.state("a").this_turn.spent() - 300), 0.1));
}

TEST_CASE("A river is a warning away from a crossing") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a")
                      .unit("b", "at: [400, 600]")
                      .terrain("river", {0, 500}, {1800, 60})
                      .terrain("bridge", {880, 490}, {40, 80});
    CHECK(scene.play("{do: start}, {do: move, ids: [a, b], dy: -200}").findings() == "no-crossing b #river");
    CHECK(scene.play("{do: end-turn}").findings() == "none");
}

TEST_CASE("Impassable ground cannot be entered, but can be left") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a")
                      .unit("b", "at: [400, 530]")
                      .terrain("swamp", {0, 500}, {1800, 60})
                      .house_rule("version: 2, terrain: {swamp: {passable: false}}")
                      .play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -40}") == "allowed");
    CHECK(scene.answer_to("{do: move, ids: [a], dy: -41}") == "a cannot enter swamp.");
    CHECK(scene.answer_to("{do: move, ids: [b], dy: -200}") == "allowed");
}

TEST_CASE("An about-face is free, for one unit that could move") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 50")
                      .unit("b", "at: [600, 600], move: 50")
                      .unit("hog", "at: [300, 600], formation: hedgehog, count: 16")
                      .play("{do: start}");
    CHECK_THAT(scene.answer_to("{do: pivot, ids: [hog], degrees: 180}"), mentions("cannot move"));
    CHECK_THAT(scene.answer_to("{do: pivot, ids: [a, b], degrees: 180}"), mentions("allowance"));
    CHECK(scene.play("{do: pivot, ids: [a], degrees: 180}, {do: move, ids: [a], dy: 50}").place("a") == "900 690 180");
}

TEST_CASE("Under the sequence of play an about-face is a change of formation") {
    Scene scene = Scene::fantasy_warlord().unit("a").house_rule(
        "version: 2, sequence: false, phases: {all: {allows: [move, form]}}");
    CHECK(scene.play("{do: start, sequence: true}, {do: pivot, ids: [a], degrees: 180}")
              .state("a")
              .this_turn.changed_formation);
}

TEST_CASE("A photograph is never refused, and the log says what the move broke") {
    Scene scene = facing_lines("move: 50").play("{do: start}");
    CHECK(scene.play(Action{act::Place{"a", Pose{{900, 500}, 0}, true}}).place("a") == "900 500 0");
    CHECK_THAT(scene.log(), mentions("The table shows a move against the rules: a would move 10 cm"));
}

TEST_CASE("A character spends his move on joining, and on going along with a unit") {
    Scene scene = facing_lines()
                      .character("hero", "at: [900, 740], move: 200")
                      .play("{do: start}, {do: join, id: hero, unit: a}, {do: move, ids: [a], dy: -60}");
    CHECK(scene.answer_to("{do: move, ids: [hero], dx: 40}") == "allowed");
    CHECK(scene.answer_to("{do: move, ids: [hero], dx: 41}") ==
          "hero would spend 20.1 cm this turn; the allowance is 20 cm.");
    CHECK(scene.answer_to("{do: end-turn}, {do: move, ids: [hero], dy: -200}") == "hero cannot pass through foe.");
}

TEST_CASE("An unlimbered battery keeps to its post over the turns, until it limbers or is forced back") {
    Scene scene = Scene::john_company()
                      .unit("guns", "type: artillery, count: 4, gun: unlimbered, base: [20, 20]")
                      .play("{do: start}, {do: wheel, ids: [guns], degrees: 15}, {do: end-turn}");
    CHECK_THAT(scene.answer_to("{do: wheel, ids: [guns], degrees: -15}"), mentions("from where they took post"));
    CHECK(scene.answer_to("{do: pivot, ids: [guns], degrees: -30}") == "allowed");
    CHECK(scene.answer_to(
              "{do: move, ids: [guns], dy: 100, because: forced-back}, {do: wheel, ids: [guns], degrees: -15}") ==
          "allowed");
}

TEST_CASE("Guns at prolonge go only ahead") {
    Scene scene = Scene::john_company().unit("guns", "type: artillery, count: 1, gun: prolonge").play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [guns], dy: -50}, {do: wheel, ids: [guns], degrees: 40}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [guns], dy: 50}"), mentions("only straight ahead"));
    CHECK_THAT(scene.answer_to("{do: move, ids: [guns], dx: 1}"), mentions("only straight ahead"));
}

TEST_CASE("Leaving the table is for good, by whichever way") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a")
                      .unit("late", "at: null")
                      .character("hero", "at: null, leads: a")
                      .play("{do: start}");
    CHECK(scene.answer_to("{do: place, id: late, at: null}, {do: place, id: late, at: {x: 200, y: 200}}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [a], dy: 700}, {do: move, ids: [a], dy: -700}"), mentions("for good"));
    CHECK_THAT(scene.answer_to("{do: place, id: a, at: null}, {do: place, id: hero, at: {x: 200, y: 200}}"),
               mentions("for good"));
    CHECK_THAT(scene.answer_to("{do: join, id: hero, unit: late}"), mentions("not on the table"));
}

TEST_CASE("Routers with a base off the table are lost when movement ends") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "points: 70")
                      .play("{do: start}, {do: move, ids: [a], dy: 562, because: rout}, {do: end-movement}");
    REQUIRE(scene.battle().units.size() == 1);
    scene.play("{do: move, ids: [a], dy: 1, because: rout}, {do: end-movement}");
    CHECK(scene.battle().units.empty());
    CHECK(scene.battle().sides.front().record.points_lost == 70);
}

TEST_CASE("A column that crosses open ground between two roads has left the road") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "formation: column, count: 18, files: 3")
                      .terrain("road", {850, 550}, {100, 300})
                      .terrain("road", {850, 0}, {100, 500});
    CHECK(scene.play("{do: start}, {do: move, ids: [a], dy: -40}").findings() == "none");
    CHECK(scene.play("{do: move, ids: [a], dy: -200}").findings() == "leaves-road a");
}

TEST_CASE("A column doubles its move by what it sees as it starts") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "formation: column, count: 18, files: 3, move: 100")
                      .unit("foe", "side: blue, at: [900, 300, 180]")
                      .terrain("hill", {840, 400}, {120, 50});
    CHECK(scene.play("{do: start}, {do: move, ids: [a], dx: 190}").fact("a", "double_move") == 1);
    CHECK(scene.play("{do: end-turn}").fact("a", "double_move") == 0);
}

TEST_CASE("A gap that losses opened is excused until the next turn ends, unless the brigade widens it") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "brigade: maud")
                      .unit("b", "brigade: maud, at: [1020, 600]")
                      .unit("c", "brigade: maud, at: [1140, 600]")
                      .character("maud", "at: [900, 660]")
                      .play("{do: start}, {do: lose, id: b, count: 10}, {do: end-turn}");
    CHECK_THAT(scene.messages(), mentions("not final until turn 2 ends"));
    CHECK(Scene(scene).play("{do: end-movement}").state("c").brigade == "maud");
    CHECK(Scene(scene).play("{do: end-turn}").state("c").brigade.empty());
    CHECK(Scene(scene).play("{do: move, ids: [c], dx: 5}, {do: end-movement}").state("c").brigade.empty());
    scene.play("{do: move, ids: [c], dx: -100}, {do: end-movement}");
    CHECK(scene.control("c") == "brigade maud");
    CHECK(scene.play("{do: move, ids: [c], dx: 50}, {do: end-movement}").state("c").brigade.empty());
}

TEST_CASE("Skirmishers neither leap an enemy nor let one slip between them") {
    const auto facing = [](const std::string& own, const std::string& foe) {
        return Scene::john_company().unit("a", own).unit("foe", "side: blue, " + foe).play("{do: start}");
    };
    CHECK(facing("", "at: [900, 580, 180]").answer_to("{do: form, id: a, skirmishers: 2}") ==
          "a cannot pass through foe.");
    CHECK(facing("skirmishers: 2", "at: [900, 640]").answer_to("{do: pivot, ids: [a], degrees: 180}") ==
          "a cannot pass through foe.");
    CHECK(facing("skirmishers: 2", "count: 1, at: [900, 480, 180]").answer_to("{do: move, ids: [foe], dy: 100}") ==
          "foe cannot pass through a.");
}

TEST_CASE("Leaving a unit is a move, and an unlimbered battery does not pursue") {
    Scene column = Scene::fantasy_warlord()
                       .unit("a", "formation: column, files: 1")
                       .character("maud", "at: null, leads: a, move: 100");
    CHECK_THAT(column.play("{do: start}").answer_to("{do: join, id: maud, unit: null}"), mentions("allowance"));
    Scene guns = Scene::john_company().unit("a", "type: artillery, count: 2").play("{do: start}");
    CHECK_THAT(guns.answer_to("{do: move, ids: [a], dy: -50, because: pursue}"), mentions("cannot pursue"));
}

} // namespace sandtable
