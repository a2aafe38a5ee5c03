#include "support/catch.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

const char* const start_in_phases = "{do: start, sequence: true}";

/// A rank of five, 100 wide, with its brigade's other unit 45 mm beyond one end.
Scene rank_beside_its_brigade(int friend_at) {
    const std::string x = std::to_string(friend_at);
    return Scene::fantasy_warlord()
        .unit("u", "count: 5, files: 5, brigade: maud")
        .unit("v", "brigade: maud, at: [" + x + ", 600]")
        .character("maud", "at: [" + x + ", 660]");
}

} // namespace

TEST_CASE("In the sequence of play a rank loses the end that keeps its brigade") {
    const auto [friend_at, place] = GENERATE(std::pair(755, "880 600 0"), std::pair(1045, "920 600 0"));
    Scene scene = rank_beside_its_brigade(friend_at).play(start_in_phases).play("{do: lose, id: u, count: 2}");
    CHECK(scene.place("u") == place);
    CHECK(scene.control("u") == "brigade maud");
    CHECK(scene.findings() == "none");
}

TEST_CASE("Its owner may choose the other end, and the gap that opens is no error") {
    Scene scene = rank_beside_its_brigade(755).play(start_in_phases);
    SECTION("for one loss") {
        scene.play("{do: lose, id: u, count: 2, from: left}");
    }
    SECTION("or for all that are to come") {
        Unit unit = scene.state("u");
        unit.loses_from = RankPlace::Left;
        scene.play({act::Put{.units = {unit}}}).play("{do: lose, id: u, count: 2}");
    }
    CHECK(scene.place("u") == "920 600 0");
    CHECK(scene.findings() == "brigade-gap u, brigade-gap v");
    CHECK(scene.report().legal());
}

TEST_CASE("A brigade that losses leave too small is no error") {
    Scene scene = rank_beside_its_brigade(755).play(start_in_phases).play("{do: lose, id: u, count: 50}");
    CHECK(scene.findings() == "brigade-too-small maud");
    CHECK(scene.report().legal());
}

TEST_CASE("Losses leave a unit in contact with its enemy") {
    const auto [enemy, lost, place] =
        GENERATE(std::tuple("at: [950, 620, 270]", 8, "930 600 0"), std::tuple("at: [850, 620, 90]", 8, "870 600 0"),
                 std::tuple("at: [980, 600, 180]", 9, "940 600 0"), std::tuple("at: [900, 640, 0]", 5, "900 620 0"));
    Scene scene = Scene::fantasy_warlord().unit("u").unit("x", std::string("side: blue, ") + enemy);
    scene.play(start_in_phases).play("{do: lose, id: u, count: " + std::to_string(lost) + "}");
    CHECK(scene.place("u") == place);
    CHECK(scene.report().legal());
}

TEST_CASE("Characters who outlive their unit find ground of their own") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("u", "count: 2, files: 2")
                      .unit("v", "at: [970, 600]")
                      .character("maud", "at: null, leads: u, base: [50, 50]")
                      .character("wren", "at: null, leads: u");
    CHECK(scene.play(start_in_phases).play("{do: lose, id: u, count: 2}").findings() == "none");
    CHECK(scene.battle().character("maud")->at);
}

TEST_CASE("A gap that opens as a rank closes over a fallen character is no error") {
    Scene scene = Scene::fantasy_warlord()
                      .with("characters_take_room: true")
                      .unit("u", "count: 4, files: 5, brigade: maud")
                      .unit("v", "brigade: maud, at: [1048, 600]")
                      .character("maud", "at: [1048, 660]")
                      .character("wren", "at: null, leads: u");
    CHECK(scene.play(start_in_phases).play("{do: lose, id: wren}").findings() == "brigade-gap u, brigade-gap v");
    CHECK(scene.report().legal());
}
