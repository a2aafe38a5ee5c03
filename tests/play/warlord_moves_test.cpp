#include "support/catch.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

constexpr const char* go_on = "{do: proceed, seed: 1}";
constexpr const char* foe_carries_on = "{do: test, id: foe, test: morale, outcome: carry-on}";

/// Routs go 24 cm, evades 20 cm, retires 8 cm and pushbacks 2 cm.
Scene warlord_with_distances() {
    return Scene::fantasy_warlord().house_rule(
        "version: 2, compulsory_moves: {pushback: {distance: 20}}, tables: {rout_moves: {rows: {'*': 240}}, "
        "evade_moves: {rows: {'*': 200}}, retire_moves: {rows: {'*': 80}}}");
}

} // namespace

TEST_CASE("Two units that charge each other share the ground by their speeds") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 400, charge_bonus: 200");
    go_to(scene.unit("foe", "side: blue, move: 200, charge_bonus: 100, at: [900, 450, 180]"), "orders");
    scene.play("{do: order, id: u, order: charge, target: foe}, {do: order, id: foe, order: charge, target: u}");
    go_to(scene, "charges").play(go_on);
    CHECK(scene.place("u") == "900 500 0");
    CHECK(scene.place("foe") == "900 500 180");
    CHECK(scene.is("u", "engaged"));
}

TEST_CASE("A charge whose target evades strikes the unit behind, which tests its morale") {
    Scene scene = warlord_with_distances().unit("u", "move: 200, charge_bonus: 100");
    scene.unit("foe", "side: blue, open: true, at: [900, 400, 180]").unit("behind", "side: blue, at: [900, 320, 180]");
    go_to(scene, "orders").play("{do: order, id: u, order: charge, target: foe}, {do: order, id: foe, order: evade}");
    go_to(scene, "charges").play(go_on).play(foe_carries_on);
    go_to(go_to(scene, "moves").play(go_on), "contact").play(go_on);
    CHECK(scene.state("u").opponents == Ids{"behind"});
    CHECK(scene.state("behind").record.owes.at(0).test == "morale");
}

TEST_CASE("A unit that has broken its enemy may pursue, and cuts down the routers if it is as fast") {
    const int speed = GENERATE(200, 240);
    Scene scene = Scene::fantasy_warlord().house_rule(
        "version: 2, tables: {rout_moves: {rows: {'*': 240}}, pursuit_moves: {rows: {'*': " + std::to_string(speed) +
        "}}}");
    go_to(scene.unit("u").unit("foe", "side: blue, count: 20, files: 5, at: [900, 600, 180]"), "orders");
    go_to(scene.play("{do: event, id: foe, event: close-combat}"), "morale");
    go_to(scene.play("{do: test, id: foe, test: morale, outcome: rout, force: true}"), "compulsory").play(go_on);
    SECTION("It does") {
        scene.play("{do: choose, id: u, option: pursue, target: foe}").play(go_on).play("{do: next-phase}");
        CHECK(scene.place("u") == "900 " + std::to_string(600 - speed) + " 0");
        CHECK(scene.state("foe").count == (speed == 240 ? 15 : 20));
        CHECK(scene.is("u", "disordered"));
        CHECK(scene.state("u").record.owes.empty());
    }
    SECTION("It need not") {
        CHECK_FALSE(scene.play("{do: next-phase}").is("u", "disordered"));
        CHECK(scene.place("u") == "900 600 0");
    }
}

TEST_CASE("A pursuit takes a unit out of its brigade, and that is no error") {
    Scene scene = Scene::fantasy_warlord().house_rule(
        "version: 2, tables: {rout_moves: {rows: {'*': 240}}, pursuit_moves: {rows: {'*': 200}}}");
    scene.unit("u", "brigade: c").unit("v", "brigade: c, at: [1020, 600]").unit("w", "brigade: c, at: [1140, 600]");
    scene.character("c", "at: [1080, 670]").unit("foe", "side: blue, at: [900, 600, 180]");
    go_to(go_to(scene, "orders").play("{do: event, id: foe, event: close-combat}"), "morale");
    go_to(scene.play("{do: test, id: foe, test: morale, outcome: rout, force: true}"), "compulsory").play(go_on);
    CHECK(scene.play("{do: choose, id: u, option: pursue, target: foe}").play(go_on).place("u") == "900 400 0");
    CHECK(scene.report().legal());
    CHECK(scene.play("{do: next-phase}").state("u").brigade.empty());
}

TEST_CASE("A wood slows a rout, and open order speeds it") {
    Scene scene = warlord_with_distances();
    double runs = 0;
    SECTION("In a wood") {
        scene.unit("u").terrain("wood", {700, 500}, {400, 600});
        runs = 120;
    }
    SECTION("In open order") {
        scene.unit("u", "open: true");
        runs = 300;
    }
    const Vec from = scene.laid("u").body().centre;
    go_to(scene, "orders").play("{do: test, id: u, test: morale, outcome: rout, force: true}").play(go_on);
    CHECK(norm(scene.laid("u").body().centre - from) == Approx(runs).margin(0.05));
}

TEST_CASE("A unit that is shot into a rout runs from the shooters") {
    Scene scene = warlord_with_distances().unit("u", "weapons: [bow], missile_range: 400");
    ordered(scene.unit("foe", "side: blue, at: [900, 400, 0]").with("sides: [{id: red}, {id: blue, facing: 0}]"),
            "fire", "shooting");
    scene.play("{do: test, id: u, test: shooting, target: foe, result: 5}");
    scene.play("{do: test, id: foe, test: morale, outcome: rout}").play(go_on);
    CHECK(scene.place("foe") == "900 160 0");
}

TEST_CASE("An enemy at its back blocks a unit's pushback") {
    Scene scene = warlord_with_distances().unit("u").unit("v", "at: [900, 520, 180]");
    scene.unit("foe", "side: blue, formation: hedgehog, count: 16, at: [900, 600, 180]");
    go_to(go_to(scene, "orders").play("{do: event, id: foe, event: close-combat}"), "combat");
    scene.play("{do: test, id: u, test: combat, target: foe, result: 1}, {do: skip, id: v}, {do: skip, id: foe}");
    REQUIRE_FALSE(scene.is("foe", "disordered"));
    CHECK(scene.play(go_on).is("foe", "disordered"));
    CHECK(scene.place("v") == "900 520 180");
}

TEST_CASE("A column halts at the end of its road, unless its order can only mean leaving it") {
    Scene scene = Scene::fantasy_warlord().terrain("road", {870, 550}, {60, 600});
    scene.unit("u", "formation: column, count: 20, files: 2, move: 200");
    SECTION("It is told how far to go") {
        ordered(scene, "advance, distance: 150", "moves").play(go_on);
        CHECK(scene.place("u") == "900 450 0");
    }
    SECTION("It is already at the end") {
        CHECK(ordered(scene, "advance", "moves").play(go_on).laid("u").at->position.y > 550);
        CHECK(ordered(scene, "advance", "moves").play(go_on).laid("u").at->position.y < 550);
    }
    CHECK(scene.state("u").record.owes.at(0).test == "order-test");
}

} // namespace sandtable::support
