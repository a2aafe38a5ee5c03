#include "sandtable/rules/measuring.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

/// Two photographed units of Maud's brigade with a gap between them. Its doubt is 5 mm, and its limit 50.
Scene brigade_with_gap(int gap) {
    return Scene::fantasy_warlord()
        .character("maud", "at: [900, 660]")
        .unit("a", "brigade: maud, place_error: 3")
        .unit("b", "brigade: maud, place_error: 4, at: [" + std::to_string(1000 + gap) + ", 600]");
}

} // namespace

TEST_CASE("A distance within its error of a limit is too close to call, on either side of it") {
    CHECK(brigade_with_gap(44).findings() == "none");
    CHECK(brigade_with_gap(46).findings() == "too-close-to-call a b #brigade-gap");
    CHECK(brigade_with_gap(54).findings() == "too-close-to-call a b #brigade-gap");
    CHECK_THAT(brigade_with_gap(54).messages(),
               mentions("Too close to call: measure it") && mentions("give or take 0.5 cm"));
    CHECK(brigade_with_gap(56).findings() == "brigade-gap a, brigade-gap b");
}

TEST_CASE("The error of a distance grows with its length, unless both ends were typed") {
    Scene scene = brigade_with_gap(20).unit("c", "at: [300, 300]");
    const auto text = [&](const std::string& from, const Anchor& to, double length) {
        return rules::measure_text(*scene.game().ruleset, scene.battle(), {.from = from, .to = to}, length,
                                   LengthUnit::Millimetre);
    };
    CHECK_THAT(text("a", std::string("b"), 20), mentions("± 5 mm"));
    CHECK_THAT(text("a", std::string("b"), 1000), mentions("± 13 mm"));
    CHECK_THAT(text("c", Vec{1300, 300}, 1000), !mentions("±"));
}

TEST_CASE("A close call breaks no brigade until the umpire says which") {
    Scene scene = brigade_with_gap(GENERATE(48, 53));
    scene.play("{do: start}, {do: end-turn}");
    CHECK(scene.control("b") == "brigade maud");
    const std::string call = "{do: call, key: 'too-close-to-call a b #brigade-gap', legal: ";

    SECTION("kept, for as long as the gap stays as it is") {
        CHECK(scene.play(call + "true}, {do: end-turn}").findings() == "none");
        CHECK(scene.play("{do: move, ids: [a, b, maud], dy: -30}").findings() == "none");
        CHECK(scene.play("{do: move, id: b, dx: 1}").findings() == "too-close-to-call a b #brigade-gap");
    }
    SECTION("broken") {
        CHECK(scene.play(call + "false}").findings() == "brigade-gap a, brigade-gap b");
        CHECK_THAT(scene.messages(), mentions("the umpire's tape"));
        CHECK(scene.play("{do: end-turn}").state("b").brigade.empty());
    }
    SECTION("taken back") {
        CHECK(scene.play(call + "false}, " + call + "null}").findings() == "too-close-to-call a b #brigade-gap");
    }
}

TEST_CASE("A gap in doubt is not asked for when the brigade holds without it") {
    Scene scene = brigade_with_gap(52);
    scene.unit("c", "brigade: maud, at: [975, 540]");
    CHECK(scene.findings() == "none");
}

TEST_CASE("A commander's distance, an overlap, an edge and a contact can be too close to call too") {
    CHECK(brigade_with_gap(20).play("{do: place, id: maud, at: {x: 900, y: 692}}").findings() ==
          "too-close-to-call a maud #brigade-leader-gap");
    CHECK(brigade_with_gap(-1).findings() == "none");
    CHECK(brigade_with_gap(-4).findings() == "too-close-to-call a b #overlap");
    CHECK(brigade_with_gap(-8).findings() == "overlap a b");
    CHECK(Scene::fantasy_warlord().unit("a", "place_error: 3, at: [46, 600]").findings() ==
          "too-close-to-call a #off-table");

    Scene fight = Scene::fantasy_warlord()
                      .unit("x", "place_error: 3")
                      .unit("e", "side: blue, place_error: 3, at: [900, 597, 180]");
    CHECK(fight.findings() == "too-close-to-call e x #contact");
    CHECK(fight.play("{do: call, key: 'too-close-to-call e x #contact', legal: true}").place("e") == "900 600 180");
    CHECK(fight.findings() == "none");
}
