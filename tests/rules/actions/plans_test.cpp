#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/plans.hpp"
#include "sandtable/rules/views.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

Scene with_a_plan() {
    return Scene::fantasy_warlord()
        .unit("a")
        .unit("foe", "side: blue, at: [900, 200, 180]")
        .character("maud", "at: null, leads: a")
        .play("{do: plan, side: red, name: Centre}, {do: move, ids: [a, foe], dx: -400}, {do: join, id: maud, unit: "
              "null}");
}

} // namespace

TEST_CASE("Switching to a plan moves one side, and keeps the deployment that it replaces") {
    Scene scene = with_a_plan();
    scene.play("{do: plan, side: red, name: centre, use: adopt}");
    CHECK(scene.place("a") == "900 600 0");
    CHECK(scene.battle().character("maud")->joined());
    CHECK(scene.place("foe") == "500 200 180");
    CHECK(scene.play("{do: plan, side: red, name: 'Plan 1', use: adopt}").place("a") == "500 600 0");
    CHECK(scene.battle().plans->size() == 2);
    CHECK_THAT(scene.answer_to("{do: plan, side: blue, name: Centre, use: adopt}"), mentions("no plan called Centre"));
    CHECK_THAT(scene.play("{do: start}").answer_to("{do: plan, side: red, name: Centre, use: adopt}"),
               mentions("has started"));
}

TEST_CASE("A plan outlives the pieces that it names") {
    Scene scene = with_a_plan();
    scene.play("{do: remove, pieces: [a]}, {do: put, units: [{id: b, side: red, type: infantry, count: 5, at: {x: 100, "
               "y: 100, facing: 0}}]}");
    scene.play("{do: plan, side: red, name: Centre, use: adopt}");
    CHECK(scene.place("b") == "reserve");
    CHECK(scene.place("maud") == "reserve");
}

TEST_CASE("Plans, arrows and notes are saved, and no other side sees them") {
    Scene scene = with_a_plan();
    const Game game = scene.play("{do: draw, side: red, sketches: [{from: [1, 2], to: [3, 4], text: Feint}]}").game();
    CHECK(io::parse_battle(io::battle_text(game), "b.json").battle == game.battle);
    for (const std::string side : {"red", "blue", ""}) {
        const Battle seen = rules::view_for(*game.ruleset, game.battle, side);
        CHECK(seen.plans->size() + seen.sketches.size() == (side == "red" ? 2 : 0));
    }
}

TEST_CASE("Each plan keeps its own arrows and notes") {
    Scene scene = with_a_plan();
    const auto draw = [&](const std::string& side, const std::string& text) {
        scene.play("{do: draw, side: " + side + ", sketches: [{from: [1, 2], text: " + text + "}]}");
    };
    const auto notes_of = [&](const std::string& plan) {
        std::string notes;
        scene.play("{do: plan, side: red, use: adopt, name: '" + plan + "'}");
        for (const Sketch& sketch : rules::sketches_of(scene.battle(), "red")) {
            notes += sketch.text;
        }
        return notes;
    };
    draw("blue", "Wait");
    draw("red", "Feint");
    scene.play("{do: plan, side: red, name: Left}");
    CHECK(notes_of("Centre").empty());
    draw("red", "Hold");
    CHECK(notes_of("Left") == "Feint");
    CHECK(scene.battle().plans->size() == 2);
    draw("red", "Other");
    CHECK(notes_of("Centre") == "Hold");
    CHECK(notes_of("Left") == "Feint");
    CHECK(notes_of("Plan 1") == "Other");
    CHECK(rules::sketches_of(scene.battle(), "blue").size() == 1);
    CHECK(io::parse_battle(io::battle_text(scene.game()), "b.json").battle == scene.battle());
}
