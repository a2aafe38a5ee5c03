#include "sandtable/play/ordering.hpp"
#include "sandtable/rules/remarks.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable::support {
namespace {

/// A line of 100 x 40 at 900, 600. The event `owed` has it owe the move `back`, and `given` has it make 50 mm of it.
Scene driven_back(const std::string& move, const std::string& more = {}) {
    return Scene::fantasy_warlord().unit("a").house_rule(
        "version: 2, sequence: false, minimum_gap: null, phases: {all: {allows: [move]}}, " + more +
        "compulsory_moves: {back: {distance: 50, " + move +
        "}}, events: {owed: {effects: [{move: back}]}, given: {effects: [{move: back, distance: 50}]}, "
        "jostled: {effects: [{set: disordered}]}, "
        "both: {effects: [{move: back, distance: 50}, {move: back, distance: 200, way: ahead, on: target}]}}");
}

Scene& after(Scene& scene, const std::string& actions) {
    return scene.play("{do: start, sequence: true}").play(actions);
}

const char* const as_owed = "{do: event, id: a, event: owed}, {do: proceed}";
const char* const as_given = "{do: event, id: a, event: given}";

} // namespace

TEST_CASE("A push goes down a chain, whoever gives its distance") {
    const std::string how = GENERATE(as<std::string>(), as_owed, as_given, "{do: move, id: a, dy: 50, because: back}");
    CAPTURE(how);
    Scene scene = driven_back("pushes: true, pushed: jostled")
                      .unit("b", "at: [960, 650]")
                      .unit("c", "at: [1030, 700]")
                      .unit("beside", "at: [800, 640]")
                      .unit("far", "at: [1030, 770]")
                      .character("hero", "at: [930, 715]");
    after(scene, how);
    CHECK(scene.place("a") == "900 650 0");
    CHECK(scene.place("b") == "960 690 0");
    CHECK(scene.place("c") == "1030 730 0");
    CHECK(scene.place("hero") == "930 730 0");
    CHECK(scene.place("beside") == "800 640 0");
    CHECK(scene.place("far") == "1030 770 0");
    CHECK(scene.is("c", "disordered"));
    CHECK_FALSE(scene.is("far", "disordered"));
    CHECK_THAT(scene.log(), mentions("c are pushed 3 cm by their friends (back)."));
}

TEST_CASE("What stops the last of a chain stops them all") {
    const std::string how = GENERATE(as_owed, as_given);
    CAPTURE(how);
    Scene scene = driven_back("pushes: true, blocked: jostled", "terrain: {swamp: {passable: false}}, ");
    scene.unit("b", "at: [900, 650]");
    SECTION("Impassable ground") {
        scene.terrain("swamp", {800, 710}, {200, 50});
    }
    SECTION("An enemy, whom it does not touch") {
        scene.unit("foe", "side: blue, at: [900, 713]");
    }
    SECTION("The edge of the table") {
        scene.with("table: {width: 1800, depth: 710}");
    }
    CHECK(after(scene, how).place("a") == "900 630 0");
    CHECK(scene.place("b") == "900 670 0");
    CHECK(scene.is("a", "disordered"));
    CHECK_THAT(scene.answer_to("{do: move, id: a, dy: 5, because: back}"), mentions("room for only"));
}

TEST_CASE("A move that stops at an enemy finds him where an earlier effect has left him") {
    Scene scene = driven_back("stops: in-contact").unit("foe", "side: blue, at: [900, 600, 180]");
    CHECK(after(scene, "{do: event, id: a, event: both, target: foe}").place("foe") == "900 650 180");
}

TEST_CASE("A given distance is still gone in full by a move that says nothing of stopping") {
    Scene scene = driven_back("way: back").unit("foe", "side: blue, at: [900, 660]");
    CHECK(after(scene, as_given).place("a") == "900 650 0");
}

TEST_CASE("Routers squeeze through a gap that is wide enough, and get clear of it") {
    const double gap = GENERATE(25, 30);
    Scene scene = driven_back("runs: true, squeezes: 30", "terrain: {swamp: {passable: false}}, ")
                      .terrain("swamp", {0, 650}, {870, 20})
                      .terrain("swamp", {870 + gap, 650}, {900, 20});
    after(scene, as_owed);
    CHECK((scene.laid("a").at->position.y >= 670) == (gap == 30));
    CHECK((scene.laid("a").at->position.y <= 610.1) == (gap == 25));
}

TEST_CASE("A compulsory move stops at a river that cannot be waded, but takes a bridge") {
    Scene scene =
        driven_back("way: back", "terrain: {river: {passable: false}}, ").terrain("river", {0, 660}, {1800, 60});
    Scene bridged = Scene(scene).terrain("bridge", {850, 650}, {100, 80});
    CHECK(after(scene, as_owed).place("a") == "900 620 0");
    CHECK(after(bridged, as_owed).place("a") == "900 650 0");
}

TEST_CASE("Pointing to one side gives a sidestep, whose arrow leaves that flank and is as long as its pace allows") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "move: 200")
                      .house_rule("version: 2, sequence: false, phases: {orders: {allows: [order]}, moves: "
                                  "{carries_out: [left, right]}}, orders: "
                                  "{wheel: {does: wheel}, left: {does: sidestep-left, pace: 0.5}, right: {does: "
                                  "sidestep-right, pace: 0.5}}");
    scene.play("{do: start, sequence: true}");
    const auto toward = [&](Vec shift) {
        const HeldOrders orders =
            play::orders_toward(play::Position(scene.game()), {"a"}, shift, LengthUnit::Centimetre);
        return rules::orders_phrase(*scene.game().ruleset, scene.battle(), orders).text(LengthUnit::Centimetre);
    };
    CHECK(toward({60, 5}) == "right: 6 cm");
    CHECK(toward({-120, -10}) == "left");
    CHECK_THAT(toward({100, -100}), mentions("wheel"));
    scene.play("{do: order, id: a, order: left}");
    const std::vector<Vec> arrow = play::order_paths(scene.game(), scene.report()).at(0).points;
    CHECK(norm(arrow.front() - Vec{850, 620}) < noise);
    CHECK(norm(arrow.back() - Vec{750, 620}) < noise);
    CHECK(scene.play("{do: next-phase}, {do: proceed}").place("a") == "800 600 0");
}

} // namespace sandtable::support
