#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

TEST_CASE("Pieces may touch, and overlap by the tolerance but no more") {
    const auto beside = [](double x) {
        return Scene::fantasy_warlord().unit("a").unit("b", fmt::format("at: [{}, 600]", x));
    };
    CHECK(beside(1000).findings() == "none");
    CHECK(beside(998).findings() == "none");
    CHECK(beside(997.9).findings() == "overlap a b");
    CHECK(beside(995).with("tolerance: {length: 5}").findings() == "none");
    CHECK(Scene::fantasy_warlord().unit("a").character("c", "side: blue").findings() == "overlap a c");
}

TEST_CASE("The gaps in a formation are free ground") {
    Scene scene = Scene::john_company();
    scene.unit("square", "formation: square, count: 12").character("colonel", "at: [900, 645]");
    scene.unit("screen", "formation: skirmish, count: 2, at: [300, 300]").unit("post", "count: 1, at: [300, 300]");
    CHECK(scene.findings() == "none");
}

TEST_CASE("Every base stays on the table") {
    CHECK(Scene::fantasy_warlord().unit("u", "at: [48, 0]").findings() == "none");
    CHECK(Scene::fantasy_warlord().unit("u", "at: [47, 0]").findings() == "off-table u");
    CHECK(Scene::fantasy_warlord().unit("u", "at: [900, 10, 30]").findings() == "off-table u");
    CHECK(Scene::john_company().unit("u", "skirmishers: 2, at: [900, 50]").findings() == "off-table u");
    CHECK(Scene::fantasy_warlord().character("c", "at: [900, 1190]").findings() == "off-table c");
}

TEST_CASE("A piece outside its zone is a warning, and only during deployment") {
    Scene scene = Scene::fantasy_warlord().unit("u");
    scene.with("sides: [{id: red, zone: {x: 0, y: 900, width: 1800, depth: 300}}]");
    CHECK(scene.findings() == "outside-zone u");
    CHECK(scene.report().legal());
    CHECK(scene.play("{do: start}").findings() == "none");
}

TEST_CASE("A unit in reserve takes no room, but its formation is judged") {
    Scene scene = Scene::fantasy_warlord().unit("a", "at: null").unit("b", "at: null, formation: circle");
    CHECK(scene.findings() == "formation-not-allowed b");
}

TEST_CASE("A verdict that rests on a default says so") {
    CHECK_THAT(Scene::fantasy_warlord().unit("u", "base: null, at: [0, 0]").messages(),
               mentions("base size of u is assumed"));
}

TEST_CASE("Errors are listed before warnings, and counted beyond the thousandth") {
    Scene scene = Scene::fantasy_warlord().character("c", "cf: null");
    for (int i = 0; i < 1005; ++i) {
        scene.unit(fmt::format("u{}", i), fmt::format("count: 1, at: [{}, -100]", 30 * i));
    }
    CHECK(scene.report().findings.size() == 1000);
    CHECK(scene.report().findings.back().severity == Severity::Error);
    CHECK(scene.report().verdict() == "1005 problems and 1 warning");
}
