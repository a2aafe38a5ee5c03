#include "sandtable/rules/contacts.hpp"
#include "sandtable/rules/views.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

namespace sandtable {

using namespace support;

namespace {

/// One unit with an enemy against its front and another against its right flank.
Scene melee(const std::string& keys = {}) {
    return Scene::fantasy_warlord()
        .unit("a", keys)
        .unit("front", "side: blue, at: [880, 600, 180]")
        .unit("flank", "side: blue, at: [950, 650, 270]");
}

std::string contacts_of(Scene& scene, std::size_t unit) {
    std::string text;
    for (const rules::Contact& contact :
         rules::contacts_of(*scene.game().ruleset, scene.battle(), scene.report(), unit)) {
        text += fmt::format("{} {} {} {}; ", scene.battle().units[contact.with]->id, spelling(contact.arc),
                            contact.bases, contact.fighters.size());
    }
    return text;
}

} // namespace

TEST_CASE("Ranks behind fight to the front only, and not in disorder") {
    Scene scene = melee("weapons: [spear]");
    CHECK(contacts_of(scene, 0) == "front front 4 8; flank right flank 2 2; ");
    CHECK(contacts_of(scene.play("{do: start}, {do: event, id: a, event: attacked-in-flank}"), 0) ==
          "front front 4 4; flank right flank 2 2; ");
}

TEST_CASE("Corners are no contact") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("foe", "side: blue, at: [999, 600, 180]");
    CHECK(contacts_of(scene, 0).empty());
    CHECK_FALSE(scene.play("{do: start}, {do: event, id: a, event: close-combat}").is("foe", "engaged"));
    CHECK(scene.play("{do: end-turn}").is("a", "engaged"));
}

TEST_CASE("A fight ends for a unit when each of its opponents is gone from it") {
    Scene scene = melee().play("{do: start}, {do: event, id: a, event: close-combat}");
    CHECK(scene.state("a").opponents == Ids{"front", "flank"});
    CHECK(scene.play("{do: event, id: front, event: rout}").is("a", "engaged"));
    CHECK_FALSE(scene.play("{do: place, id: flank, at: null}").is("a", "engaged"));
    CHECK_FALSE(scene.is("flank", "engaged"));
}

TEST_CASE("Units that a scenario sets fighting are opponents") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "engaged: true")
                      .unit("foe", "side: blue, engaged: true, at: [900, 600, 180]")
                      .play("{do: start}");
    CHECK(scene.answer_to("{do: move, ids: [a], dx: 40}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [a], dy: 3}"), mentions("close combat"));
    CHECK_FALSE(scene.play("{do: lose, id: foe, count: 10}").is("a", "engaged"));
}

TEST_CASE("A side's view does not name a hidden opponent") {
    Scene scene = melee("hidden: true").play("{do: start}, {do: event, id: a, event: close-combat}");
    CHECK(rules::view_for(*scene.game().ruleset, scene.battle(), "blue").unit("front")->opponents.empty());
}

TEST_CASE("The table supplies a charge's circumstances, whichever of event and move comes first") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("foe", "side: blue, at: [900, 400, 180]").play("{do: start}");
    const std::string charge = "{do: event, id: a, event: charge}";
    CHECK_FALSE(Scene(scene)
                    .play("{do: move, ids: [a], dy: -200}, " + charge +
                          ", {do: move, ids: [foe], dy: -90, because: rout}, {do: end-turn}")
                    .is("a", "disordered"));
    CHECK_FALSE(scene.play(charge + ", {do: move, ids: [a], dy: -100}, {do: end-movement}").is("a", "disordered"));
    CHECK(scene.play("{do: end-turn}").is("a", "disordered"));

    Scene wooded = Scene::fantasy_warlord()
                       .unit("a")
                       .unit("open", "open: true, at: [500, 600]")
                       .terrain("wood", {0, 500}, {1800, 20});
    wooded.play("{do: start}, {do: move, ids: [a, open], dy: -200}, " + charge +
                ", {do: event, id: open, event: charge}");
    CHECK(wooded.is("a", "disordered"));
    CHECK_FALSE(wooded.is("open", "disordered"));
}

TEST_CASE("A square in name only has flanks, and fires with its front") {
    Scene scene = Scene::john_company().unit("a", "formation: square").play("{do: loosen, id: a}");
    CHECK(scene.fact("a", "has_flanks") == 0);
    scene.play(Action{act::Shift{"a", 0, {{500, 300}, 0}}});
    CHECK(scene.fact("a", "has_flanks") == 1);
    CHECK(scene.fact("a", "firing") < 8);
}

TEST_CASE("Cover needs enough of the bases, and height is that of the ground") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("most")
                      .unit("few", "at: [900, 700]")
                      .terrain("wood", {870, 590}, {200, 120})
                      .terrain("hill", {800, 690}, {200, 100})
                      .house_rule("version: 2, facts: {shelter: {is: cover}, level: {is: height, type: length}}");
    CHECK(scene.fact("most", "shelter") == 1);
    CHECK(scene.fact("few", "shelter") == 0);
    CHECK(scene.fact("most", "level") == 0);
    CHECK(scene.fact("few", "level") == 25);
}

} // namespace sandtable
