#include "support/mentions.hpp"
#include "support/scene.hpp"

// The rules of movement that hold only under the sequence of play.
namespace sandtable::support {
namespace {

/// Starts the battle if need be, and goes on to the next such phase, dropping whatever is owed.
Scene& on_to_phase(Scene& scene, const std::string& phase) {
    if (scene.battle().turn == 0) {
        scene.play("{do: start, sequence: true}");
    }
    do {
        scene.play("{do: next-phase, force: true}");
    } while (!scene.battle().victory && scene.battle().stage->phase != phase);
    return scene;
}

/// Red's `a` has beaten blue's `b`, whose rear is at y = 560 and who owe a pushback.
Scene& win_a_round(Scene& scene) {
    scene.unit("a", "engaged: true").unit("b", "side: blue, engaged: true, at: [900, 600, 180]");
    return on_to_phase(scene, "combat")
        .play("{do: test, id: a, test: combat, result: 1}, {do: test, id: b, test: combat, result: 0}");
}

Scene two_blocks() {
    return Scene::rank_and_file().unit("a").unit("b", "at: [900, 900]").unit("foe", "side: blue, at: [200, 100, 180]");
}

} // namespace

TEST_CASE("Closeness that a compulsory move leaves is a warning until the units have had a turn in which to move") {
    Scene scene = two_blocks();
    on_to_phase(scene, "moves").play("{do: move, id: a, dy: 210, because: pushback}");
    CHECK(scene.findings() == "too-close a b");
    CHECK(scene.report().legal());
    SECTION("Coming nearer still is the player's error") {
        CHECK_FALSE(scene.play("{do: move, id: b, dy: -5}").report().legal());
    }
    SECTION("So is staying for the whole of the next turn") {
        on_to_phase(on_to_phase(scene, "moves"), "moves");
        CHECK(scene.battle().turn == 2);
        CHECK(scene.report().legal());
        CHECK_FALSE(on_to_phase(on_to_phase(scene, "moves"), "moves").report().legal());
    }
    SECTION("Once it is mended, it is not excused again") {
        scene.play("{do: move, id: a, dy: -50}");
        on_to_phase(on_to_phase(scene, "moves"), "moves");
        CHECK_FALSE(scene.play("{do: move, id: a, dy: 45}").report().legal());
    }
}

TEST_CASE("A player's own error is not excused by a compulsory move") {
    Scene scene = two_blocks().unit("c", "at: [1100, 600]");
    on_to_phase(scene, "moves").play("{do: move, id: c, dx: -90}, {do: move, id: a, dy: 5, because: pushback}");
    CHECK_FALSE(scene.report().legal());
}

TEST_CASE("Winners who stand side by side when their enemy is gone have made no error") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "engaged: true, at: [850, 600]")
                      .unit("b", "engaged: true, at: [950, 600]")
                      .unit("foe", "side: blue, engaged: true, files: 10, at: [900, 600, 180]");
    on_to_phase(scene, "combat").play("{do: lose, id: foe, count: 20}");
    CHECK(scene.findings() == "too-close a b");
    CHECK(scene.report().legal());
}

TEST_CASE("A gap that a rout leaves is no error, and breaks the brigade all the same") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "brigade: c")
                      .unit("b", "brigade: c, at: [1020, 600]")
                      .character("c", "at: [1020, 660]");
    scene.play("{do: start, sequence: true}, {do: move, id: a, dy: 300, because: rout}");
    CHECK_THAT(scene.findings(), mentions("brigade-gap"));
    CHECK(scene.report().legal());
    CHECK(scene.play("{do: next-phase}").state("b").brigade.empty());
}

TEST_CASE("A router with a base off the table is lost as the phase ends, with the characters who went with it") {
    const std::string place = GENERATE("at: null, leads: a", "at: [900, 1140]");
    Scene scene = Scene::fantasy_warlord().unit("a", "at: [900, 1100]").character("c", place);
    scene.play("{do: start, sequence: true}, {do: move, ids: [a, c], dy: 80, because: rout}");
    CHECK(scene.report().legal());
    CHECK(scene.play("{do: next-phase}").battle().piece_ids().empty());
}

TEST_CASE("No contact is made by forming, by coming on or by marching alongside") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "formation: column, count: 20, files: 2")
                      .unit("late", "at: null")
                      .unit("beside", "at: [1090, 800]")
                      .unit("foe", "side: blue, at: [1000, 620, 270]");
    on_to_phase(scene, "moves");
    for (const char* action :
         {"{do: form, id: a, formation: line, files: 10}", "{do: place, id: late, at: {x: 1040, y: 620, facing: 270}}",
          "{do: move, id: beside, dy: -200}", "{do: move, id: beside, dy: -200, because: align}"}) {
        CHECK_THAT(scene.answer_to(action), mentions("only a charge, a pushback or a pursuit"));
    }
    CHECK(scene.answer_to("{do: form, id: a, formation: line, files: 8}") == "allowed");
}

TEST_CASE("A charge at an enemy that is already touched goes home as it is declared") {
    Scene scene = Scene::rank_and_file().unit("a").unit("foe", "side: blue, at: [900, 600, 180]");
    on_to_phase(scene, "orders").play("{do: order, id: a, order: charge}, {do: next-phase}");
    CHECK(scene.play("{do: event, id: a, event: charge, target: foe}").state("a").opponents == Ids{"foe"});
}

TEST_CASE("Changing formation crosses the ground between the old places and the new") {
    Scene scene = Scene::rank_and_file().unit("a");
    const std::string wider = "{do: form, id: a, files: 20}";
    SECTION("A strip of rough ground that the bases step over disorders them") {
        CHECK(on_to_phase(scene.terrain("rough", {960, 625}, {10, 60}), "moves").play(wider).is("a", "disordered"));
    }
    SECTION("Ground that no base goes over does not") {
        CHECK_FALSE(
            on_to_phase(scene.terrain("rough", {800, 500}, {200, 95}), "moves").play(wider).is("a", "disordered"));
    }
    SECTION("They cannot form in a building") {
        CHECK(on_to_phase(scene.terrain("building", {1050, 580}, {80, 80}), "moves").answer_to(wider) ==
              "a cannot enter building.");
    }
}

TEST_CASE("A unit uses a bridge only if its frontage fits") {
    const int files = GENERATE(2, 3);
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "files: " + std::to_string(files) + ", count: 6")
                      .terrain("river", {0, 500}, {1800, 60})
                      .terrain("bridge", {880, 490}, {40, 80});
    CHECK(on_to_phase(scene, "moves").answer_to("{do: move, id: a, dy: -200}") ==
          (files == 2 ? "allowed" : "a cannot enter river."));
    CHECK(scene.play("{do: move, id: a, dy: -200, force: true}").findings() ==
          (files == 2 ? "none" : "no-crossing a #river"));
}

TEST_CASE("A character joins, leaves or comes on only when characters move") {
    Scene scene = Scene::fantasy_warlord().unit("a").character("c", "at: null, leads: a").character("late", "at: null");
    const std::string action = GENERATE("{do: join, id: c, unit: null}", "{do: place, id: late, at: {x: 50, y: 50}}");
    CHECK(on_to_phase(scene, "moves").answer_to(action) == "allowed");
    CHECK_THAT(on_to_phase(scene, "combat").answer_to(action), mentions("does not allow"));
}

TEST_CASE("The winners may follow a pushback up, and the losers may not step back into contact") {
    Scene scene = Scene::fantasy_warlord();
    win_a_round(scene).play("{do: move, id: b, dy: -20, because: pushback}");
    CHECK_FALSE(scene.is("b", "disordered"));
    CHECK(scene.answer_to("{do: move, id: b, dy: 20}") != "allowed");
    CHECK(scene.answer_to("{do: move, id: a, dy: -10}") != "allowed");
    CHECK(scene.play("{do: move, id: a, dy: -20}").is("a", "engaged"));
    CHECK(scene.answer_to("{do: move, id: a, dx: 10}") != "allowed");
}

TEST_CASE("A pushback that cannot go its whole distance disorders, whoever moves it") {
    Scene scene = Scene::fantasy_warlord().house_rule("version: 2, compulsory_moves: {pushback: {distance: 30}}");
    const int room = GENERATE(0, 10, 30);
    if (GENERATE(false, true)) {
        scene.unit("behind", "side: blue, at: [900, " + std::to_string(560 - room) + ", 180]");
    } else {
        scene.terrain("building", {800, 500.0 - room}, {200, 60});
    }
    win_a_round(scene).play("{do: move, id: b, dy: " + std::to_string(-room) + ", because: pushback}");
    CHECK(scene.is("b", "disordered") == (room < 30));
}

TEST_CASE("A unit that has left the table counts as lost, and a side that never had a piece takes no part") {
    Scene scene = two_blocks().with("sides: [{id: red}, {id: blue}, {id: green}]");
    while (on_to_phase(scene, "moves").battle().turn == 1) {
        REQUIRE_FALSE(scene.battle().victory);
    }
    scene.play("{do: place, id: b, at: null}");
    on_to_phase(on_to_phase(on_to_phase(scene, "rally"), "rally"), "rally");
    CHECK(scene.battle().victory == Victory{2, "blue"});
}

} // namespace sandtable::support
