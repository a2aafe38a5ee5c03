#include "sandtable/model/messages/actions.hpp"
#include "sandtable/rules/measuring.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

/// Turn 1, with Maud behind the first of three units that stand 2 cm apart.
Scene brigade_in_battle() {
    Scene scene = Scene::fantasy_warlord().character("maud", "at: [300, 660]");
    scene.unit("a", "brigade: maud, at: [300, 600]").unit("b", "brigade: maud, at: [420, 600]");
    return scene.unit("c", "brigade: maud, at: [540, 600]").play("{do: start}");
}

} // namespace

TEST_CASE("A battle starts once, and only from a legal deployment") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b");
    CHECK_THAT(scene.answer_to("{do: start}"), mentions("overlap"));
    CHECK_THAT(scene.answer_to("{do: end-turn}"), mentions("not begun"));
    CHECK_THAT(scene.answer_to("{do: end-movement}"), mentions("not begun"));
    CHECK(scene.play("{do: move, ids: [b], dx: 200}, {do: start}").battle().turn == 1);
    CHECK_THAT(scene.answer_to("{do: start}"), mentions("already begun"));
}

TEST_CASE("During deployment the rules refuse nothing") {
    Scene scene = Scene::fantasy_warlord().unit("u", "formation: hedgehog, move: 100");
    scene.play("{do: move, ids: [u], dx: 500}, {do: form, id: u, formation: circle}");
    CHECK(scene.findings() == "formation-not-allowed u");
}

TEST_CASE("A gap in a brigade shows at once, and may be closed before movement ends") {
    Scene scene = brigade_in_battle().play("{do: move, ids: [c], dy: -200}");
    CHECK(scene.findings() == "brigade-gap c");
    scene.play("{do: move, ids: [a, b, maud], dy: -200}, {do: end-movement}");
    CHECK(scene.control("c") == "brigade maud");
}

TEST_CASE("A unit that is out when movement ends has left its brigade for good") {
    Scene scene = brigade_in_battle().play("{do: move, ids: [c], dy: -200}");
    scene.play(GENERATE("{do: end-movement}", "{do: end-turn}")).play("{do: move, ids: [c], dy: 200}");
    CHECK(scene.findings() == "none");
    CHECK(scene.control("c") == "none");
    CHECK(scene.control("b") == "brigade maud");
    CHECK_THAT(scene.answer_to("{do: assign, id: c, brigade: maud}"), mentions("once the battle has begun"));
}

TEST_CASE("A brigade ends when its commander strays or dies, or losses leave it one unit") {
    Scene scene = brigade_in_battle();
    scene.play(GENERATE("{do: move, ids: [maud], dy: 100}", "{do: lose, id: maud}",
                        "{do: lose, id: b, count: 10}, {do: lose, id: c, count: 10}"));
    scene.play("{do: end-movement}");
    CHECK(scene.state("a").brigade.empty());
    CHECK(scene.findings() == "none");
}

TEST_CASE("A brigade that has lost its last infantry cannot go on as artillery") {
    Scene scene = Scene::fantasy_warlord().character("maud", "at: [300, 660]");
    scene.unit("a", "type: artillery, brigade: maud, at: [300, 600]");
    scene.unit("b", "type: artillery, brigade: maud, at: [420, 600]").unit("c", "brigade: maud, at: [540, 600]");
    scene.play("{do: start}, {do: lose, id: c, count: 10}, {do: end-turn}");
    CHECK(scene.state("a").brigade.empty());
    CHECK(scene.state("b").brigade.empty());
}

TEST_CASE("A unit that has left its brigade can still be led directly") {
    Scene scene = brigade_in_battle();
    scene.play("{do: move, ids: [c], dy: -200}, {do: end-turn}, {do: join, id: maud, unit: c}");
    CHECK(scene.control("c") == "direct maud");
}

TEST_CASE("The umpire may overrule a refusal, and the log says so") {
    Scene scene = brigade_in_battle().play("{do: assign, id: c, brigade: null}");
    scene.play("{do: assign, id: c, brigade: maud, force: true, note: 'agreed by both'}");
    CHECK(scene.control("c") == "brigade maud");
    CHECK(std::ranges::count(*scene.battle().log, true, &LogEntry::umpire) == 1);
    CHECK_THAT(scene.log(), mentions("agreed by both"));
}

TEST_CASE("A finding that the umpire accepts no longer makes the battle illegal") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b");
    CHECK(scene.play("{do: accept, key: 'overlap a b'}").report().legal());
    CHECK_FALSE(scene.play("{do: accept, key: 'overlap a b', accept: false}").report().legal());
}

TEST_CASE("Each turn that ends is kept as it left the table") {
    Scene scene = Scene::fantasy_warlord().unit("u");
    scene.play("{do: start}, {do: move, ids: [u], dy: -100}, {do: end-turn}, {do: move, ids: [u], dy: -100}");
    const auto& past = scene.battle().past_turns;
    REQUIRE(past.size() == 2);
    CHECK(past[0]->unit("u")->at->position.y == 600);
    CHECK(past[1]->unit("u")->at->position.y == 500);
    CHECK(scene.battle().turn == 2);
}

TEST_CASE("An action that names nothing in the battle or its rules is explained") {
    Scene scene = Scene::fantasy_warlord().unit("spears").character("maud", "at: null");
    CHECK_THAT(scene.answer_to("{do: move, ids: [speras], dx: 1}"), mentions(R"(did you mean "spears")"));
    CHECK_THAT(scene.answer_to("{do: form, id: spears, formation: colum}"), mentions(R"(did you mean "column")"));
    CHECK_THAT(scene.answer_to("{do: event, id: spears, event: charge, with: [wod]}"), mentions(R"("wood")"));
    CHECK_THAT(scene.answer_to("{do: form, id: maud}"), mentions("needs a unit"));
    CHECK_THAT(scene.answer_to("{do: move, ids: [maud], dx: 1}"), mentions("in reserve"));
}

TEST_CASE("An accepted gap keeps the unit under control, but excuses no wider one") {
    Scene scene =
        brigade_in_battle().play("{do: move, ids: [c], dx: 31}, {do: accept, key: 'brigade-gap c'}, {do: end-turn}");
    CHECK(scene.control("c") == "brigade maud");
    CHECK(scene.report().legal());
    CHECK_FALSE(scene.play("{do: move, ids: [c], dx: 300}").report().legal());
    CHECK(scene.play("{do: end-turn}").state("c").brigade.empty());
}

TEST_CASE("An accepted gap is accepted from its other end too") {
    Scene scene = brigade_in_battle().play("{do: move, ids: [a], dx: -40}, {do: accept, key: 'brigade-gap a'}");
    scene.play("{do: lose, id: c, count: 10}, {do: end-turn}");
    CHECK(scene.control("b") == "brigade maud");
}

TEST_CASE("Dressing half-closed stands into close order costs the order") {
    Scene scene = Scene::fantasy_warlord().unit("u", "count: 3, files: 3, open: true").play("{do: start}");
    scene.play({act::Loosen{"u"}})
        .play({act::Shift{"u", 0, {{880, 600}, 0}}})
        .play({act::Shift{"u", 2, {{925, 600}, 0}}});
    scene.play({act::Dress{"u"}});
    CHECK_FALSE(scene.laid("u").measurements.open);
    CHECK(scene.state("u").this_turn.move_left == 0);
}

TEST_CASE("An acceptance ends with the turn in which its finding goes") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b");
    scene.play("{do: accept, key: 'overlap a b'}, {do: start}, {do: move, ids: [b], dx: 200}, {do: end-turn}");
    CHECK_FALSE(scene.play("{do: move, ids: [b], dx: -200}").report().legal());
}

TEST_CASE("An unlimbered gun re-aims on the spot, and cannot wheel with others") {
    Scene scene = Scene::john_company().unit("foot", "at: [900, 600]");
    scene.unit("gun", "type: artillery, count: 1, gun: unlimbered, at: [300, 600]").play("{do: start}");
    CHECK(scene.answer_to("{do: wheel, ids: [gun], degrees: 30}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: wheel, ids: [gun, foot], degrees: 30}"), mentions("may only re-aim"));
}

TEST_CASE("A unit with no move left cannot come back from reserve that turn") {
    Scene scene = Scene::fantasy_warlord().unit("u");
    scene.play("{do: start}, {do: form, id: u, open: true}, {do: place, id: u, at: null}");
    CHECK_THAT(scene.answer_to("{do: place, id: u, at: {x: 200, y: 200}}"), mentions("no move left"));
}

TEST_CASE("Opening the order stand by stand costs what the order would, and is one line of the log") {
    Scene scene = Scene::fantasy_warlord().unit("u", "count: 3, files: 3").play("{do: start}");
    scene.play({act::Loosen{"u"}}).play({act::Shift{"u", 0, {{870, 600}, 0}}});
    CHECK(scene.state("u").this_turn.move_left == 1);
    scene.play({act::Shift{"u", 2, {{930, 600}, 0}}});
    CHECK(scene.laid("u").measurements.open);
    CHECK(scene.state("u").this_turn.move_left == 0);
    CHECK(std::ranges::count(*scene.battle().log, messages::set_by_hand("u"), &LogEntry::message) == 1);
}

TEST_CASE("Terrain that a unit has crossed is shown until the turn ends") {
    Scene scene = Scene::fantasy_warlord().terrain("ford", {800, 500}, {200, 50}).unit("u");
    const auto shown = [&] {
        return rules::circumstances_shown(*scene.game().ruleset, scene.battle(), scene.report(), 0);
    };
    scene.play("{do: start}, {do: move, ids: [u], dy: -200}");
    CHECK(shown() == Ids{"ford"});
    scene.play("{do: end-turn}");
    CHECK(shown().empty());
}

TEST_CASE("A measure that just misses a limit is never shown as the limit") {
    Scene scene = Scene::fantasy_warlord();
    CHECK(rules::distance_text(*scene.game().ruleset, 50.4, LengthUnit::Centimetre) == "5.04 cm");
    CHECK(rules::distance_text(*scene.game().ruleset, 50, LengthUnit::Centimetre) == "5 cm");
}

TEST_CASE("Troops inside the radius of a general whom they refuse are told why they have no control") {
    Scene scene = Scene::fantasy_warlord().house_rule("command: {radius: {distance: 300, from: general}}");
    scene.character("maud", "at: [900, 700]").unit("u", "race: saurian");
    CHECK(scene.findings() == "out-of-command u");
    CHECK_THAT(scene.messages(), mentions("will not follow"));
}

TEST_CASE("A router that rallies with an enemy on it is in close combat") {
    Scene scene = Scene::fantasy_warlord();
    scene.unit("runner", "routing: true").unit("foe", "side: blue, at: [900, 600, 180]");
    scene.play("{do: start, sequence: true, force: true}, {do: event, id: runner, event: rally, force: true}");
    CHECK(scene.is("runner", "engaged"));
    CHECK(scene.is("foe", "engaged"));
}
