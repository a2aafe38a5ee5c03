#include "support/catch.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

TEST_CASE("A character takes a place of his own only where the battle says so") {
    const bool room = GENERATE(true, false);
    Scene scene = Scene::fantasy_warlord();
    scene.with(room ? "characters_take_room: true" : "name: Old")
        .unit("a", "standards: 1")
        .character("maud", "at: [300, 300]");
    scene.play("{do: join, id: maud, unit: a}");
    const UnitReport laid = scene.laid("a");
    CHECK(laid.stands.size() == 10);
    CHECK(laid.measurements.size == Size{100, room ? 60.0 : 40.0});
    CHECK(scene.place("maud") == "900 600 0");
    const auto covers_him = [](const Stand& stand) { return stand.pose.position == Vec{900, 600}; };
    CHECK(std::ranges::any_of(laid.stands, covers_him) == !room);
    CHECK(std::ranges::count(laid.stands, Role::Standard, &Stand::role) == 1);
    CHECK(scene.findings() == "none");
    CHECK(scene.play("{do: join, id: maud, unit: null}").laid("a").measurements.size.depth == 40);
}

TEST_CASE("Two characters in a unit stand side by side") {
    Scene scene = Scene::fantasy_warlord();
    scene.with("characters_take_room: true")
        .unit("a")
        .character("maud", "at: null, leads: a")
        .character("wren", "at: null, leads: a");
    CHECK(scene.place("maud") == "900 600 0");
    CHECK(scene.place("wren") == "920 600 0");
    CHECK(scene.laid("a").measurements.ranks() == 3);
}

TEST_CASE("A character's coming or going in battle puts no formation in the wrong") {
    Scene scene = Scene::fantasy_warlord();
    scene.with("characters_take_room: true")
        .unit("a", "count: 7, formation: column, files: 2")
        .character("maud", "at: null, leads: a");
    REQUIRE(scene.findings() == "none");
    CHECK(scene.play("{do: start}, {do: lose, id: maud}").report().legal());
}

TEST_CASE("Big races have big bases unless one is given") {
    Scene scene = Scene::fantasy_warlord();
    scene.unit("a", "race: troll, count: 3, files: 3, base: null")
        .unit("b", "race: troll, count: 3, files: 3, at: [300, 300]");
    CHECK(scene.laid("a").measurements.size == Size{120, 40});
    CHECK(scene.laid("b").measurements.size == Size{60, 20});
}

TEST_CASE("A character stands inside a square, hedgehog or ring, and changes none of their shapes") {
    const std::string room = GENERATE("characters_take_room: true", "characters_take_room: false");
    const std::string formation = GENERATE("square", "hedgehog, count: 16", "circle, type: mounted, weapons: [bow]");
    Scene alone = formation == "square" ? Scene::john_company() : Scene::fantasy_warlord();
    alone.unit("a", "formation: " + formation);
    Scene joined = Scene(alone).with(room).character("maud", "at: null, leads: a");
    CHECK(joined.stands("a") == alone.stands("a"));
    CHECK(joined.findings() == "none");
    const Bounds outline = joined.laid("a").footprint.bounds();
    const Bounds his_base = joined.report().characters.front().footprint.bounds();
    CHECK(outline.overhang(his_base.grown(10)) <= 0);
}

TEST_CASE("A character stands beside a single model, and still leads it") {
    Scene scene = Scene::fantasy_warlord()
                      .with("characters_take_room: true")
                      .unit("griffon", "type: monster, kind: griffon, race: null, count: 1, base: [50, 50]")
                      .character("maud", "at: null, leads: griffon");
    CHECK(scene.stands("griffon") == "900 600 0");
    CHECK(scene.place("maud") == "935 600 0");
    CHECK(scene.control("griffon") == "direct maud");
    CHECK(scene.findings() == "none");
}
