#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

std::string loses(int count, const std::string& more = {}) {
    return fmt::format("{{do: lose, id: u, count: {}{}}}", count, more.empty() ? "" : ", " + more);
}

Scene regiment_under_fire(const std::string& keys) {
    return Scene::john_company().unit("u", keys).play("{do: start}");
}

} // namespace

TEST_CASE("Losses come off the rear, and the front keeps its place and width") {
    Scene scene = Scene::fantasy_warlord().unit("u", "count: 24").play("{do: start}").play(loses(10));
    CHECK(scene.laid("u").measurements.files == 6);
    CHECK(scene.laid("u").measurements.ranks() == 3);
    CHECK(scene.place("u") == "900 600 0");
    CHECK_FALSE(scene.is("u", "disordered"));
}

TEST_CASE("A single rank may lose one end while the rest stay put") {
    CHECK(regiment_under_fire("count: 3").play(loses(1, "from: left")).stands("u") == "900 600 0, 930 600 0");
    CHECK(regiment_under_fire("count: 3").play(loses(1, "from: right")).stands("u") == "870 600 0, 900 600 0");
}

TEST_CASE("A thinned column becomes a line, which is no change of formation") {
    Scene scene = Scene::fantasy_warlord().unit("u", "formation: column, files: 3, count: 18");
    scene.play("{do: start}").play(loses(1));
    CHECK(scene.state("u").formation == "line");
    CHECK(scene.findings() == "none");
    CHECK_FALSE(scene.state("u").this_turn.changed_formation);
}

TEST_CASE("What makes no formation keeps its name, with a warning until it next forms") {
    Scene scene = regiment_under_fire(GENERATE("formation: square, count: 4", "formation: road-column, count: 5"));
    const std::string formation = scene.state("u").formation;
    scene.play(loses(1));
    CHECK(scene.state("u").formation == formation);
    CHECK(scene.findings() == "formation-depleted u");
    CHECK(scene.report().legal());
    CHECK(scene.play("{do: form, id: u, formation: line}").findings() == "none");
}

TEST_CASE("Skirmishers are the last to go") {
    Scene scene = regiment_under_fire("count: 5, skirmishers: 2").play(loses(2));
    CHECK(scene.laid("u").measurements.skirmishers == 2);
    CHECK(scene.play(loses(1)).stands("u") == "840 520 0, 960 520 0");
    CHECK(scene.findings() == "none");
}

TEST_CASE("A battery loses crew stands or whole guns") {
    Scene scene = regiment_under_fire("type: artillery, count: 2, crew: 3, gun: unlimbered");
    CHECK(scene.play(loses(2, "crew: true")).laid("u").stands.size() == 6);
    CHECK(scene.fact("u", "firing") == 2);
    CHECK(scene.play(loses(1)).laid("u").stands.size() == 3);
    CHECK(scene.fact("u", "firing") == 1);
}

TEST_CASE("A unit with nothing left is destroyed, and its leader is left standing") {
    Scene scene = Scene::fantasy_warlord().unit("u").character("maud", "at: null, leads: u");
    scene.play("{do: start}").play(loses(10));
    CHECK(scene.battle().units.empty());
    CHECK(scene.place("maud") == "900 600 0");
}

TEST_CASE("John Company: losing a quarter of the stands since the last check disorders a unit") {
    Scene scene = regiment_under_fire("count: 12").play(loses(2));
    CHECK_FALSE(scene.is("u", "disordered"));
    SECTION("the losses add up over turns") {
        CHECK(scene.play("{do: end-turn}").play(loses(1)).is("u", "disordered"));
    }
    SECTION("a Reaction test starts the count again") {
        CHECK_FALSE(scene.play("{do: test, id: u, result: 15}").play(loses(2)).is("u", "disordered"));
        CHECK(scene.play(loses(1)).is("u", "disordered"));
    }
}

TEST_CASE("John Company: a house rule may take the quarter from the stands that are left") {
    Scene scene = Scene::john_company().house_rule("losses: {when: '4 * lost >= strength'}").unit("u", "count: 10");
    CHECK(scene.play("{do: start}").play(loses(2)).is("u", "disordered"));
}

TEST_CASE("Fantasy Warlord: a thinned circle does not close on the unit that it surrounds") {
    Scene scene = Scene::fantasy_warlord().unit("u", "type: mounted, weapons: [bow], count: 12, base: [25, 50], "
                                                     "formation: circle, at: [900, 400, 0]");
    const double width = scene.laid("u").measurements.size.width;
    CHECK(Scene(scene).play(loses(7)).laid("u").measurements.size.width < 0.7 * width);

    Scene around = Scene::fantasy_warlord()
                       .unit("u", "type: mounted, weapons: [bow], count: 12, base: [25, 50], formation: circle, "
                                  "at: [900, 400, 0]")
                       .unit("prey", "side: blue, count: 20, files: 5, at: [900, 478, 0]");
    REQUIRE(around.findings() == "none");
    CHECK(around.play("{do: start}, " + loses(7)).findings() == "none");
}
