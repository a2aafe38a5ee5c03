#include "sandtable/rules/contacts.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

constexpr const char* join_battle = "{do: event, id: foe, event: close-combat}";

std::string blows(const std::string& test, const std::string& id, const std::string& target, int hits) {
    return "{do: test, test: " + test + ", id: " + id + ", target: " + target + ", result: " + std::to_string(hits) +
           "}";
}

} // namespace

TEST_CASE("Hits beyond a unit's last figure do not win the round") {
    Scene scene = Scene::fantasy_warlord().unit("u", "count: 1").unit("v", "at: [960, 600]");
    go_to(scene.unit("foe", "side: blue, at: [900, 600, 180]"), "orders").play(join_battle);
    go_to(scene, "combat").play(blows("combat", "u", "foe", 0)).play(blows("combat", "v", "foe", 2));
    scene.play(blows("combat", "foe", "u", 3)).play(blows("combat", "foe", "v", 0));
    CHECK(scene.state("v").owed_moves.empty());
    CHECK(scene.state("foe").owed_moves.size() == 1);
}

TEST_CASE("An enemy on the flank as combat begins disorders a unit, and it tests once for that") {
    Scene scene = Scene::fantasy_warlord().unit("u").unit("foe", "side: blue, count: 4, files: 2, at: [950, 620, 270]");
    go_to(go_to(scene, "orders").play(join_battle), "combat");
    CHECK(scene.is("u", "disordered"));
    const rules::Owed first = rules::owed_now(rules::Position(scene.game())).at(0);
    CHECK(first.id == "morale");
    CHECK_THAT(first.why.display(), mentions("in the flank"));
    CHECK(go_to(scene, "combat").state("u").record.owes.at(0).test == "combat");
}

TEST_CASE("One charge catches a router once") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100");
    go_to(scene.unit("foe", "side: blue, count: 20, files: 5, at: [900, 460, 0]"), "orders");
    go_to(scene.play("{do: event, id: foe, event: rout}, {do: order, id: u, order: charge}"), "charges");
    CHECK(scene.play("{do: move, ids: [u], dy: -60}").state("foe").count == 15);
    CHECK(scene.play("{do: move, ids: [u], dy: -20}").state("foe").count == 15);
}

TEST_CASE("Routers who are caught by two chargers lose to both at once") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100, at: [840, 600]");
    scene.unit("v", "move: 200, charge_bonus: 100, at: [960, 600]");
    go_to(scene.unit("foe", "side: blue, count: 20, files: 5, routing: true, at: [900, 460, 0]"), "orders");
    go_to(scene.play("{do: order, ids: [u, v], order: charge}"), "charges").play("{do: move, id: u, dy: -60}");
    CHECK(scene.state("foe").count == 20);
    SECTION("The second arrives") {
        CHECK(scene.play("{do: move, id: v, dy: -60}").state("foe").count == 16);
    }
    SECTION("The second does not") {
        CHECK(go_to(scene, "reactions").state("foe").count == 18);
    }
}

TEST_CASE("A unit evades once a turn") {
    Scene scene = Scene::fantasy_warlord().unit("u", "open: true");
    const std::string evade = "{do: move, id: u, dy: 100, because: evade}";
    CHECK_THAT(ordered(scene, "evade", "moves").play(evade).answer_to(evade), mentions("already evaded"));
}

TEST_CASE("Morale counts heavy cover, and an attack by magic") {
    Scene scene = Scene::fantasy_warlord().house_rule(
        "version: 2, tables: {basic_morale: {rows: {'*': 0}}, morale_cover: {rows: {'2': 2, '3': 5}}}, "
        "tests: {morale: {modifiers: {monster: {value: -2}}}}");
    scene.unit("u").terrain("fortification", {800, 550}, {200, 150}).play("{do: start}");
    const auto added = [&] {
        return rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {"u", {}, "morale"}).added;
    };
    CHECK(added() == 5);
    scene.play("{do: event, id: u, event: attacked-by-magic}");
    CHECK(added() == 3);
}

TEST_CASE("A column that fails its order test on leaving the road loses its orders") {
    Scene scene = Scene::fantasy_warlord().terrain("road", {870, 550}, {60, 600});
    ordered(scene.unit("u", "formation: column, count: 20, files: 2, move: 200"), "advance", "moves");
    scene.play("{do: move, ids: [u], dy: -60}");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -10}"), mentions("order test first"));
    CHECK(scene.play("{do: test, id: u, test: order-test, outcome: fail}").state("u").orders.empty());
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -10}") != "allowed");
}

TEST_CASE("Reforming leaves no time to change formation or to shoot") {
    Scene scene = Scene::fantasy_warlord().unit("u", "disordered: true, weapons: [bow], missile_range: 400");
    go_to(scene.unit("foe", "side: blue, at: [900, 400, 180]"), "moves");
    CHECK_THAT(scene.answer_to("{do: form, id: u, files: 10}, {do: reform, id: u}"), mentions("whole move"));
    scene.play("{do: reform, id: u}, {do: order, id: u, order: fire, force: true}");
    CHECK(go_to(scene, "shooting").state("u").record.owes.empty());
}

TEST_CASE("A monster is wounded, and dies of as many wounds as its kind takes") {
    const int hits = GENERATE(2, 3);
    Scene scene = Scene::fantasy_warlord().house_rule("version: 2, tables: {monster_wounds: {rows: {wyrm: 3}}}");
    scene.unit("u", "weapons: [bow], missile_range: 400");
    scene.unit("foe", "side: blue, type: monster, race: null, kind: wyrm, count: 1, at: [900, 400, 180]");
    ordered(scene, "fire", "shooting").play(blows("shooting", "u", "foe", hits));
    CHECK((scene.battle().unit("foe") != nullptr) == (hits < 3));
}

TEST_CASE("Spears and pikes keep their reach on every face of a hedgehog") {
    const auto [weapon, fighting] =
        GENERATE(table<std::string, std::size_t>({{"sword", 4}, {"spear", 8}, {"pike", 12}}));
    Scene scene = Scene::fantasy_warlord().unit("u", "formation: hedgehog, count: 16, weapons: [" + weapon + "]");
    scene.unit("foe", std::string("side: blue, count: 8, files: 4, at: ") +
                          GENERATE("[900, 600, 180]", "[940, 640, 270]", "[900, 680, 0]"));
    CHECK(rules::contacts_of(*scene.game().ruleset, scene.battle(), scene.report(), 0).at(0).fighters.size() ==
          fighting);
}

TEST_CASE("Only fire from ahead counts all of a column's ranks") {
    const auto [facing, ranks] = GENERATE(table<std::string, int>({{"180", 10}, {"90", 2}}));
    Scene scene = Scene::fantasy_warlord().unit("u", "weapons: [bow], missile_range: 400");
    scene.unit("foe", "side: blue, formation: column, count: 20, files: 2, at: [900, 400, " + facing + "]");
    const rules::TestSheet sheet =
        rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {"u", {}, "shooting", "foe"});
    const auto line = std::ranges::find(sheet.modifiers, "ranks", [](const auto& each) { return each.modifier->id; });
    CHECK(line->value == ranks);
}

TEST_CASE("A hidden unit that charges home comes into view, and is struck back at") {
    Scene scene = Scene::fantasy_warlord().unit("u", "hidden: true, move: 200, charge_bonus: 100");
    ordered(scene.unit("foe", "side: blue, at: [900, 500, 180]"), "charge", "charges");
    CHECK(scene.play("{do: move, ids: [u], dy: -50}").state("u").hidden);
    CHECK_FALSE(scene.play("{do: move, ids: [u], dy: -50}").state("u").hidden);
    CHECK(go_to(scene, "combat").state("foe").record.owes.at(0).target == "u");
}

TEST_CASE("A hidden unit that shoots comes into view, in either game") {
    const bool warlord = GENERATE(true, false);
    const std::string test = warlord ? "shooting" : "fire";
    Scene scene = warlord ? Scene::fantasy_warlord() : Scene::john_company();
    scene.unit("u", "hidden: true, missile_range: 400").unit("foe", "side: blue, at: [900, 400, 180]");
    CHECK(ordered(scene, "fire", test).state("u").hidden);
    CHECK_FALSE(scene.play(blows(test, "u", "foe", 0)).state("u").hidden);
}

TEST_CASE("A character may go to a unit that is fighting, but not up to the enemy beside it") {
    Scene scene =
        Scene::fantasy_warlord().unit("u").unit("foe", "side: blue, count: 20, files: 10, at: [900, 600, 180]");
    go_to(go_to(scene.character("c", "at: [900, 700]"), "orders").play(join_battle), "moves");
    CHECK(scene.answer_to("{do: move, ids: [c], dy: -60}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [c], dx: 70, dy: -70}"), mentions("must halt"));
    CHECK(scene.play("{do: join, id: c, unit: u}").control("u") == "direct c");
}

TEST_CASE("A column doubles its march, but not a charge, a retire or a move with shooting") {
    Scene scene = Scene::fantasy_warlord().house_rule("version: 2, tables: {retire_moves: {rows: {'*': 100}}}");
    scene.unit("u", "formation: column, count: 20, files: 2, race: goblin, weapons: [shortbow], move: 200, "
                    "charge_bonus: 100, at: [900, 700]");
    scene.unit("foe", "side: blue, at: [900, 100, 180]");
    const auto [order, phase, most] = GENERATE(
        table<std::string, std::string, int>({{"advance", "moves", -400},
                                              {"charge", "charges", -150},
                                              {"retire", "moves", 100},
                                              {"advance}, {do: order, id: u, order: fire, add: true", "moves", -100}}));
    ordered(scene, order, phase);
    const auto going = [&](double dy) { return scene.answer_to({act::Move{{"u"}, {0, dy}}}); };
    CHECK(going(most) == "allowed");
    CHECK_THAT(going(most * 1.1), mentions("allowance"));
}

TEST_CASE("Forming and shooting each take their share of the whole move") {
    Scene scene = Scene::fantasy_warlord().house_rule("version: 2, tables: {change_costs: {rows: {goblin: 0.25}}}");
    go_to(scene.unit("u", "race: goblin, weapons: [shortbow], move: 200"), "orders");
    scene.play("{do: order, id: u, order: change-formation}, {do: order, id: u, order: advance, add: true},"
               "{do: order, id: u, order: fire, add: true}");
    go_to(scene, "moves").play("{do: form, id: u, files: 10}");
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -50}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -51}"), mentions("allowance"));
}

TEST_CASE("A unit whose own charge is under way takes no reaction test") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100");
    go_to(scene.unit("foe", "side: blue, move: 200, charge_bonus: 100, at: [900, 200, 180]"), "orders");
    go_to(scene.play("{do: order, ids: [u, foe], order: charge}"), "charges");
    go_to(scene.play("{do: move, ids: [u], dy: -150}, {do: move, ids: [foe], dy: 150}"), "reactions");
    CHECK(scene.state("u").record.owes.empty());
    CHECK(scene.state("foe").record.owes.empty());
}

TEST_CASE("A reaction to an uncontrolled advance stands, whatever the order test that follows") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100");
    go_to(scene.unit("foe", "side: blue, at: [900, 400, 180]"), "morale");
    go_to(scene.play("{do: test, id: u, test: morale, outcome: uncontrolled, force: true}"), "compulsory");
    scene.play("{do: move, ids: [u], dy: -150}, {do: test, id: foe, test: morale, outcome: carry-on},"
               "{do: test, id: foe, test: reaction-test, outcome: pass}, {do: order, id: foe, order: counter-charge}");
    go_to(scene, "order-tests").play("{do: test, id: foe, test: order-test, outcome: fail}");
    CHECK(scene.state("foe").orders.at(0).order == "counter-charge");
}

TEST_CASE("A circle that has been charged is broken by the first round that it loses, and runs at once") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200, charge_bonus: 100");
    scene.unit("foe", "side: blue, type: mounted, base: [25, 50], formation: circle, count: 8, weapons: [bow], "
                      "at: [900, 500, 180]");
    go_to(ordered(scene, "charge", "charges").play("{do: move, ids: [u], dy: -100}"), "combat");
    if (GENERATE(false, true)) {
        go_to(scene.play(blows("combat", "u", "foe", 0)).play(blows("combat", "foe", "u", 0)), "combat");
    }
    scene.play(blows("combat", "u", "foe", 2)).play(blows("combat", "foe", "u", 0));
    REQUIRE(scene.state("foe").owed_moves.size() == 1);
    CHECK(scene.state("foe").owed_moves.front().move == "rout");
}

TEST_CASE("A pursuit cuts down the routers that it reaches, and fights any other enemy") {
    Scene scene = Scene::fantasy_warlord().unit("u").unit("foe", "side: blue, count: 20, files: 5, at: [900, 460, 0]");
    const std::string pursuit = "{do: move, ids: [u], dy: -60, because: pursue}";
    go_to(scene, "morale");
    SECTION("Routers") {
        CHECK(scene.play("{do: event, id: foe, event: rout}").play(pursuit).state("foe").count == 15);
        CHECK_FALSE(scene.is("u", "engaged"));
    }
    SECTION("Routers who have had no chance to run") {
        scene.play("{do: test, id: foe, test: morale, outcome: rout, force: true}");
        CHECK(scene.play(pursuit).state("foe").count == 20);
    }
    SECTION("Steady troops") {
        CHECK(scene.play(pursuit).state("u").opponents == Ids{"foe"});
    }
}

TEST_CASE("A unit that was fighting when orders were given has none once it is free") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200").unit("foe", "side: blue, at: [900, 600, 180]");
    go_to(go_to(scene.unit("other", "side: blue, at: [900, 300, 180]"), "orders").play(join_battle), "charges");
    scene.play("{do: lose, id: foe, count: 10}");
    CHECK_THAT(scene.answer_to("{do: event, id: u, event: charge, target: other}"), mentions("orders were given"));
    CHECK(go_to(scene, "moves").answer_to("{do: move, ids: [u], dx: 50}") != "allowed");
}

TEST_CASE("A column takes its order test before it charges off its road") {
    Scene scene = Scene::fantasy_warlord().terrain("road", {870, 550}, {60, 600});
    scene.unit("u", "formation: column, count: 20, files: 2, move: 200, charge_bonus: 100");
    ordered(scene.unit("foe", "side: blue, at: [900, 400, 180]"), "charge", "charges");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -150}"), mentions("order test first"));
    scene.play("{do: test, id: u, test: order-test, outcome: pass}, {do: move, ids: [u], dy: -150}");
    CHECK(scene.state("u").record.owes.empty());
}

TEST_CASE("Artillery does not charge") {
    Scene scene = Scene::fantasy_warlord().unit("u", "type: artillery, count: 1");
    go_to(scene.unit("foe", "side: blue, at: [900, 400, 180]"), "orders");
    CHECK_THAT(scene.answer_to("{do: order, id: u, order: charge}"), mentions("do not charge"));
}

TEST_CASE("An automatic move waits for its roll") {
    Scene scene = Scene::fantasy_warlord().unit("u", "move: 200");
    go_to(go_to(scene, "order-tests").play("{do: test, id: u, test: order-test, outcome: fail}"), "automatic");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -50}"), mentions("automatic move first"));
    CHECK_THAT(scene.answer_to("{do: form, id: u, files: 10}"), mentions("automatic move first"));
    CHECK(scene.answer_to("{do: test, id: u, test: automatic-move, result: 40}, {do: move, ids: [u], dy: -50}") ==
          "allowed");
}

} // namespace sandtable::support
