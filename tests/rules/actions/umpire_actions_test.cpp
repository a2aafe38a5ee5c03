#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/views.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::mentions;
using support::Scene;

TEST_CASE("Forcing actions names every refusal that it overrules") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "formation: hedgehog")
                      .unit("b", "move: 100, at: [300, 300]")
                      .play("{do: start}");
    const Actions actions{{act::EndMovement{}}, {act::Move{{"a", "b"}, {0, -200}}}};
    CHECK(std::get<Refusal>(rules::apply_all(*scene.game().ruleset, scene.battle(), actions)).action == 1);
    Ids reasons;
    const Outcome outcome = rules::apply_all(*scene.game().ruleset, scene.battle(), forced(actions));
    for (const Refusal& refusal : std::get<Applied>(outcome).overruled) {
        reasons.push_back(refusal.message.display());
    }
    REQUIRE(reasons.size() == 2);
    CHECK_THAT(reasons[0], mentions("a cannot move in hedgehog"));
    CHECK_THAT(reasons[1], mentions("b would move 200 mm"));
}

TEST_CASE("A test adds up its dice, level and modifiers, unless its result is given") {
    Scene scene = Scene::john_company().unit("u", "resolve: 8").play("{do: start}");
    const std::string modifier = scene.game().ruleset->tests.front().modifiers.front().id;
    CHECK_THAT(
        scene.play("{do: test, id: u, throw: '2d6', dice: [3, 4], bonus: 1, modifiers: [" + modifier + "]}").log(),
        mentions("score 14 "));
    CHECK_THAT(scene.play("{do: test, id: u, throw: '2d6', dice: [3, 4], bonus: 1, result: 19}").log(),
               mentions("score 19 "));
    CHECK_THAT(scene.play("{do: test, id: u, throw: '1d6-1d6', dice: [6, 1], level: 12}").log(), mentions("score 17 "));
    CHECK(scene.state("u").record.number("resolve") == 12);
    CHECK_THAT(scene.answer_to("{do: test, id: u, throw: '2d6', dice: [7, 1]}"), mentions("cannot show 7, 1"));
    CHECK_THAT(scene.answer_to("{do: test, id: u, throw: '2d6', dice: [4]}"), mentions("throws 2 dice (2d6), not 1"));
    CHECK_THAT(scene.answer_to("{do: test, id: u, dice: [3, 4]}"), mentions("\"throw\""));
    CHECK_THAT(scene.answer_to("{do: test, id: u, result: 3, modifiers: [luck]}"), mentions("unknown modifier"));

    const rules::TestSheet sheet =
        rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {"u", {.thrown = "2d6", .level = 3}});
    CHECK(sheet.chance_of(10).ways == 21);
    const auto& chances = sheet.chances;
    REQUIRE(chances.size() == 3);
    CHECK(chances[0].chance.ways == 15);
    CHECK(chances[1].chance.ways == 18);
    CHECK(chances[2].chance.ways == 3);
}

TEST_CASE("Tracing a unit where it stands is no move, and gains it no ground") {
    Scene scene = Scene::john_company().unit("u").play("{do: start}");
    scene.play("{do: place, id: u, traced: true, at: {x: 901, y: 599}}");
    CHECK(scene.place("u") == "900 600 0");
    CHECK_FALSE(scene.state("u").this_turn.moved);
    scene.play("{do: place, id: u, traced: true, at: {x: 900, y: 597}}");
    CHECK(scene.state("u").this_turn.distance == Approx(3));
}

TEST_CASE("A wheel may go backward only while deploying") {
    Scene scene = Scene::john_company().unit("u");
    CHECK(Scene(scene).play("{do: wheel, id: u, degrees: 90, about: left}").place("u") == "780 720 90");
    scene.play("{do: start}");
    CHECK_THAT(scene.answer_to("{do: wheel, id: u, degrees: 90, about: left}"), mentions("a wheel goes forward"));
    CHECK(scene.answer_to("{do: wheel, id: u, degrees: 90, about: right}") == "allowed");
}

TEST_CASE("A side's view holds its own hidden pieces, and no id of anyone else's") {
    Scene scene = Scene::fantasy_warlord().with(
        "sides: [{id: red, general: secret-lord}, {id: blue}], measures: [{from: open, to: secret-foot}]");
    scene.unit("open", "brigade: secret-lord, watches: secret-foot")
        .unit("secret-foot", "hidden: true, brigade: secret-lord, at: [910, 610]");
    scene.character("secret-lord", "hidden: true, at: [100, 100]")
        .character("secret-guide", "at: null, leads: secret-foot");
    scene.play(
        "{do: accept, key: 'overlap open secret-foot'}, {do: start, force: true}, {do: move, id: secret-foot, dx: 1}");
    const auto text_for = [&](const std::string& side) {
        return io::battle_text({scene.game().ruleset, rules::view_for(*scene.game().ruleset, scene.battle(), side)});
    };
    CHECK_THAT(text_for("blue"), !mentions("secret-") && mentions("\"open\""));
    CHECK_THAT(text_for(""), !mentions("secret-"));
    CHECK(rules::view_for(*scene.game().ruleset, scene.battle(), "red").piece_ids() == scene.battle().piece_ids());
}
