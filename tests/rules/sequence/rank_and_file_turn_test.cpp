#include "sandtable/rules/contacts.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {

TEST_CASE("A block that has moved gains no ground by forming column") {
    Scene scene = Scene::rank_and_file().unit("u").unit("foe", "side: blue, at: [200, 100, 180]");
    go_to(scene, "moves");
    SECTION("half its move in block, and half to form") {
        scene.play("{do: move, id: u, dy: -50.8}, {do: form, id: u, formation: column}");
    }
    SECTION("half its move to form, and half at a column's pace") {
        scene.play("{do: form, id: u, formation: column}, {do: move, id: u, dy: -101.6}");
    }
    CHECK(scene.answer_to("{do: move, id: u, dy: -5}") != "allowed");
}

TEST_CASE("Skirmishers fight one rank deep, spears or not") {
    Scene scene = Scene::rank_and_file()
                      .unit("u", "formation: skirmish, count: 6, files: 3, weapons: [spear]")
                      .unit("foe", "side: blue, at: [900, 600, 180]");
    CHECK(rules::contacts_of(*scene.game().ruleset, scene.battle(), scene.report(), 0).at(0).fighters.size() == 3);
}

TEST_CASE("Free play takes off the hits of a fight that is half fought, and names no loser") {
    Scene scene = Scene::rank_and_file().unit("u").unit("foe", "side: blue, at: [900, 600, 180]");
    go_to(go_to(scene, "moves").play("{do: event, id: u, event: close-combat, force: true}"), "combat");
    scene.play("{do: test, id: u, test: melee, result: 3}, {do: free-play}");
    CHECK(scene.state("foe").count == 17);
    scene.play("{do: test, id: foe, test: melee, result: 1}");
    CHECK(scene.state("u").count == 19);
    CHECK(scene.state("foe").record.owes.empty());
}

TEST_CASE("Nobody acts in a battle that is over, unless the umpire allows it") {
    Scene scene = Scene::rank_and_file().unit("u").unit("foe", "side: blue, at: [200, 100, 180]");
    go_to(scene, "moves").play("{do: lose, id: foe, count: 20}, {do: end-turn, force: true}");
    for (const char* action :
         {"{do: move, id: u, dy: -10}", "{do: order, id: u, order: hold}", "{do: form, id: u, formation: column}",
          "{do: event, id: u, event: rout}", "{do: test, id: u, test: nerve, result: 7}"}) {
        CHECK_THAT(scene.answer_to(action), mentions("The battle is over"));
    }
    CHECK(scene.answer_to("{do: move, id: u, dy: -10, force: true}") == "allowed");
    CHECK(scene.play("{do: free-play}").answer_to("{do: move, id: u, dy: -10}") == "allowed");
}

} // namespace sandtable::support
