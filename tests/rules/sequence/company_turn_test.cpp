#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

/// Eight stands who move 200, and an enemy 250 ahead of them.
Scene sepoys_and_rebels(const std::string& keys = "count: 8", const std::string& facing = "180") {
    return Scene::john_company()
        .unit("u", "move: 200, charge_bonus: 100, resolve: 14, missile_range: 400, " + keys)
        .unit("foe", "side: blue, missile_range: 400, at: [900, 350, " + facing + "]");
}

std::vector<rules::Owed> owed_by_sepoys(Scene& scene) {
    std::vector<rules::Owed> owed = rules::owed_now(rules::Position(scene.game()));
    std::erase_if(owed, [&](const rules::Owed& each) { return scene.battle().id_of(each.subject) != "u"; });
    return owed;
}

/// The enemy, who are Confident, have made the first rush of a charge at "u", who may now change their order.
Scene& charged_by_foe(Scene& scene, const std::string& order = "hold") {
    scene.house_rule(
        "tables: {house_moves: {rows: {regular-infantry: 200}}, house_charges: {rows: {regular-infantry: 100}}}");
    go_to(scene, "orders")
        .play("{do: order, id: foe, order: charge, target: u}, {do: order, id: u, order: " + order + "}");
    return go_to(scene, "charges").play("{do: test, id: foe, result: 18}, {do: event, id: foe, event: charge}");
}

} // namespace

TEST_CASE("A reform is owed as one Reaction test, which an ordinary test answers") {
    Scene scene = sepoys_and_rebels("disordered: true");
    const std::vector<rules::Owed> owed = owed_by_sepoys(ordered(scene, "reform", "units"));
    REQUIRE(owed.size() == 1);
    CHECK(owed[0].kind == rules::Owed::Kind::Test);
    CHECK_THAT(owed[0].why.display(), mentions("10 or more"));
    const auto [answer, disordered] =
        GENERATE(table<std::string, bool>({{"{do: test, id: u, result: 10}", false},
                                           {"{do: test, id: u, result: 9}", true},
                                           {"{do: reform, id: u, outcome: steady}", false},
                                           {"{do: skip, id: u}", true}}));
    CHECK(scene.play(answer).is("u", "disordered") == disordered);
    CHECK(owed_by_sepoys(scene).empty());
}

TEST_CASE("Shaken does not say whether a reform has passed") {
    Scene scene = sepoys_and_rebels("disordered: true");
    CHECK_THAT(ordered(scene, "reform", "units").answer_to("{do: test, id: u, outcome: shaken}"),
               mentions("give the total"));
}

TEST_CASE("A reform goes with any order, and leaves half a move") {
    Scene scene = sepoys_and_rebels("disordered: true");
    SECTION("ordered beside it") {
        go_to(scene, "orders").play("{do: order, id: u, order: advance}, {do: order, id: u, order: reform, add: true}");
        go_to(scene, "units").play("{do: test, id: u, result: 17}");
    }
    SECTION("announced with the test") {
        ordered(scene, "advance", "units").play("{do: reform, id: u, result: 17}");
    }
    CHECK_FALSE(scene.is("u", "disordered"));
    CHECK(owed_by_sepoys(scene).at(0).id == "advance");
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -100}") == "allowed");
    CHECK(scene.answer_to("{do: move, ids: [u], dy: -101}") != "allowed");
}

TEST_CASE("A reform cannot be announced once the turn's test is taken") {
    Scene scene = sepoys_and_rebels("disordered: true");
    ordered(scene, "advance", "units").play("{do: test, id: u, result: 17}");
    CHECK_THAT(scene.answer_to("{do: reform, id: u, result: 17}"), mentions("without announcing"));
}

TEST_CASE("A unit that was shot at since it last acted takes the whole turn to reform") {
    Scene scene = sepoys_and_rebels("disordered: true");
    go_to(go_to(scene, "orders").play("{do: order, id: foe, order: fire}"), "fire");
    scene.play("{do: test, id: foe, test: fire, target: u, result: 0}");
    const bool at_once = GENERATE(true, false);
    if (!at_once) {
        go_to(scene, "units");
    }
    ordered(scene, "reform", "units").play("{do: test, id: u, result: 17}");
    CHECK(scene.state("u").this_turn.move_left == (at_once ? 0 : 0.5));
}

TEST_CASE("A unit tests before it moves, and one that is forced back moves no further") {
    Scene scene = sepoys_and_rebels();
    CHECK_THAT(ordered(scene, "advance", "units").answer_to("{do: move, ids: [u], dy: -10}"), mentions("test first"));
    scene.play("{do: test, id: u, result: 5}, {do: move, ids: [u], dy: 50, because: forced-back}");
    CHECK_THAT(scene.answer_to("{do: move, ids: [u], dy: -10}"), mentions("no further"));
}

TEST_CASE("A charge at a flank or rear disorders as it is declared") {
    const std::string facing = GENERATE("180", "90", "0");
    Scene scene = sepoys_and_rebels("count: 8", facing);
    CHECK(ordered(scene, "charge", "declarations").is("foe", "disordered") == (facing != "180"));
}

TEST_CASE("Only an enemy who has given way is pursued, and that disorders both") {
    Scene scene = sepoys_and_rebels();
    CHECK_THAT(go_to(scene, "orders").answer_to("{do: order, id: u, order: pursue}"),
               mentions("only an enemy who routs"));
    scene.play("{do: event, id: foe, event: forced-back}, {do: set, id: foe, values: {disordered: false}}");
    ordered(scene, "pursue", "declarations");
    CHECK(scene.is("u", "disordered"));
    CHECK(scene.is("foe", "disordered"));
}

TEST_CASE("Irregular infantry turn only by wheeling or facing about") {
    Scene scene = sepoys_and_rebels("type: irregular-infantry, formation: mass, count: 9");
    ordered(scene, "advance", "units").play("{do: test, id: u, result: 14}");
    CHECK_THAT(scene.answer_to("{do: pivot, ids: [u], degrees: 30}"), mentions("only by wheeling"));
    CHECK(scene.answer_to("{do: wheel, ids: [u], degrees: 30}") == "allowed");
}

TEST_CASE("Each face of a square fires once") {
    Scene scene = sepoys_and_rebels("formation: square").unit("rear", "side: blue, at: [900, 850, 0]");
    CHECK(owed_by_sepoys(ordered(scene, "fire", "fire")).size() == 2);
    const std::string volley = "{do: test, id: u, test: fire, target: rear, result: 1}";
    CHECK_THAT(scene.play(volley).answer_to(volley), mentions("no more to do"));
    scene.play("{do: test, id: u, test: fire, target: foe, result: 1}");
    CHECK(scene.state("foe").count == 7);
    CHECK(scene.state("rear").count == 7);
}

TEST_CASE("A face of a square fires with its own stands") {
    const auto [at, stands] = GENERATE(table<std::string, double>(
        {{"900, 350, 180", 3}, {"900, 900, 0", 2}, {"1200, 650, 270", 2}, {"600, 650, 90", 2}}));
    Scene scene = sepoys_and_rebels("formation: square, count: 9").unit("other", "side: blue, at: [" + at + "]");
    scene.play("{do: lose, id: foe, count: 8}");
    const rules::TestSheet sheet =
        rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(), {"u", {}, "fire", "other"});
    CHECK(sheet.figures.at(1).value == stands);
}

TEST_CASE("Irregular infantry do not move obliquely even with no order") {
    const bool irregular = GENERATE(true, false);
    Scene scene = sepoys_and_rebels(irregular ? "type: irregular-infantry, formation: mass, count: 9" : "count: 8");
    go_to(scene, "units").play("{do: test, id: u, result: 17}");
    for (const char* aside : {"dx: 50, dy: -100", "dx: 100", "dx: 50, dy: 100"}) {
        CHECK((scene.answer_to(std::string("{do: move, id: u, ").append(aside).append("}")) == "allowed") != irregular);
    }
    CHECK(scene.answer_to("{do: move, id: u, dy: -100}") == "allowed");
}

TEST_CASE("A pursuit that reaches its quarry is a close combat") {
    Scene scene =
        Scene::john_company().unit("u", "move: 300").unit("foe", "side: blue, routing: true, at: [900, 400, 0]");
    ordered(scene, "pursue", "units").play("{do: test, id: u, result: 14}");
    SECTION("by order") {
        CHECK(scene.play("{do: move, id: u, dy: -180}").is("u", "engaged"));
    }
    SECTION("as a compulsory move") {
        scene.play("{do: move, id: u, dy: -180, because: pursue}");
    }
    CHECK(owed_by_sepoys(go_to(scene, "confrontation")).at(0).id == "confrontation");
}

TEST_CASE("A line's status binds its counter-charge as it does a charge") {
    Scene scene = Scene::john_company().unit("u").unit("foe", "side: blue, at: [900, 200, 180]");
    go_to(charged_by_foe(scene).play("{do: order, id: u, order: counter-charge}"), "units");
    const auto [total, reach] = GENERATE(table<int, int>({{18, 300}, {12, 200}, {8, 0}}));
    scene.play("{do: test, id: u, result: " + std::to_string(total) + "}");
    CHECK(scene.answer_to("{do: move, id: u, dy: -" + std::to_string(reach + 1) + "}") != "allowed");
    if (reach > 0) {
        CHECK(scene.answer_to("{do: move, id: u, dy: -" + std::to_string(reach) + "}") == "allowed");
    }
}

TEST_CASE("A unit counter-charges only its own charger") {
    Scene scene =
        sepoys_and_rebels().unit("friend", "at: [1300, 600]").unit("other", "side: blue, at: [1300, 350, 180]");
    go_to(scene, "orders").play("{do: order, id: foe, order: charge}, {do: order, id: other, order: charge}");
    go_to(scene, "charges").play("{do: event, id: foe, event: charge}, {do: event, id: other, event: charge}");
    CHECK_THAT(scene.answer_to("{do: order, id: u, order: counter-charge, target: other}"), mentions("charging them"));
    CHECK(scene.answer_to("{do: order, id: u, order: counter-charge, target: foe}") == "allowed");
}

TEST_CASE("Guns neither counter-charge nor pursue, and nobody answers a charge by pursuing") {
    const std::string pursue = "{do: order, id: u, order: pursue, target: routers}";
    const std::string routers = "side: blue, routing: true, at: [1300, 400, 0]";
    SECTION("guns") {
        Scene scene = sepoys_and_rebels("type: artillery, count: 2, gun: limbered").unit("routers", routers);
        Scene unordered = scene;
        CHECK_THAT(go_to(unordered, "orders").answer_to(pursue), mentions("do not pursue"));
        CHECK_THAT(charged_by_foe(scene).answer_to("{do: order, id: u, order: counter-charge}"),
                   mentions("cannot charge"));
    }
    SECTION("infantry") {
        Scene scene = sepoys_and_rebels().unit("routers", routers);
        CHECK_THAT(charged_by_foe(scene).answer_to(pursue), mentions("too late"));
    }
}

TEST_CASE("A charged unit that is told to keep its order has not changed it") {
    Scene scene = sepoys_and_rebels();
    const std::string order = GENERATE("hold", "fire");
    charged_by_foe(scene).play("{do: order, id: u, order: " + order + "}");
    CHECK(scene.is("u", "changed_order") == (order != "hold"));
}

TEST_CASE("A charged unit may be given several new orders, but only while the charges are made") {
    Scene scene = sepoys_and_rebels().unit("other", "at: [300, 600]");
    const std::string and_fire = "{do: order, id: u, order: fire, add: true}";
    charged_by_foe(scene).play("{do: order, id: u, order: change-formation, formation: square}");
    CHECK(scene.answer_to(and_fire) == "allowed");
    CHECK(scene.answer_to("{do: order, id: u, order: retire}") != "allowed");
    CHECK(scene.answer_to("{do: order, id: other, order: fire, add: true}") != "allowed");
    CHECK(go_to(scene, "units").answer_to(and_fire) != "allowed");
}

TEST_CASE("A charger makes its turns in the first rush, if it has one") {
    Scene scene = sepoys_and_rebels();
    const std::string wheel = "{do: wheel, id: u, degrees: 10}";
    CHECK(ordered(scene, "charge", "charges").play("{do: test, id: u, result: 18}").answer_to(wheel) == "allowed");
    const bool rushes = GENERATE(true, false);
    scene.play(rushes ? "{do: move, id: u, dy: -100}" : "{do: event, id: u, event: charge}");
    CHECK((go_to(scene, "units").answer_to(wheel) == "allowed") != rushes);
}

TEST_CASE("Guns that are to fire cannot be told to limber as well, but can be told to instead") {
    Scene scene = sepoys_and_rebels("type: artillery, count: 2, gun: unlimbered");
    go_to(scene, "orders").play("{do: order, id: u, order: fire}");
    CHECK_THAT(scene.answer_to("{do: order, id: u, order: limber, add: true}"), mentions("together with \"Fire\""));
    CHECK(scene.answer_to("{do: order, id: u, order: limber}") == "allowed");
}

TEST_CASE("Irregular infantry cannot be called off a pursuit while their quarry runs") {
    const bool irregular = GENERATE(true, false);
    Scene scene = Scene::john_company().unit("foe", "side: blue, routing: true, at: [900, 200, 0]");
    scene.unit("u", irregular ? "type: irregular-infantry, formation: mass, count: 9" : "count: 8");
    ordered(scene, "pursue", "orders");
    CHECK(scene.state("u").holds("pursue") == irregular);
    CHECK((scene.answer_to("{do: order, id: u, order: hold}") == "allowed") != irregular);
}

TEST_CASE("A charged battery re-aims whether it is to fire or to limber, and may still reform") {
    Scene scene = sepoys_and_rebels("type: artillery, count: 2, gun: unlimbered, disordered: true");
    const std::string order = GENERATE("fire", "limber");
    go_to(scene, "orders").play("{do: order, id: foe, order: charge}, {do: order, id: u, order: " + order + "}");
    go_to(scene, "declarations").play("{do: pivot, id: u, degrees: 25}");
    CHECK_FALSE(go_to(scene, "units").play("{do: reform, id: u, result: 14}").is("u", "disordered"));
}

TEST_CASE("Guns that prolong cannot be ordered to fire as well") {
    Scene scene = sepoys_and_rebels("type: artillery, count: 2, gun: unlimbered");
    go_to(scene, "orders").play("{do: order, id: u, order: fire}");
    CHECK_THAT(scene.answer_to("{do: order, id: u, order: prolong, add: true}"), mentions("with another order"));
}

TEST_CASE("A unit fires after a reform of half the turn, but not during one that takes all of it") {
    Scene scene = sepoys_and_rebels("disordered: true");
    const bool under_fire = GENERATE(true, false);
    ordered(scene, "fire", "units")
        .play(under_fire ? "{do: reform, id: u, result: 14, with: [under-fire]}" : "{do: reform, id: u, result: 14}");
    CHECK(owed_by_sepoys(go_to(scene, "fire")).empty() == under_fire);
}

TEST_CASE("A unit cannot reform while it is being charged in the flank or pursued") {
    const std::string reform = "{do: reform, id: u, result: 14}";
    SECTION("charged") {
        const bool in_flank = GENERATE(true, false);
        Scene scene = sepoys_and_rebels(in_flank ? "disordered: true, at: [900, 600, 90]" : "disordered: true");
        CHECK((go_to(charged_by_foe(scene), "units").answer_to(reform) != "allowed") == in_flank);
    }
    SECTION("pursued") {
        Scene scene = sepoys_and_rebels();
        go_to(scene, "units").play("{do: event, id: u, event: forced-back}");
        go_to(scene, "orders").play("{do: order, id: foe, order: pursue}");
        CHECK_THAT(go_to(scene, "units").answer_to(reform), mentions("are pursued"));
    }
}

TEST_CASE("A unit that comes on tests before it moves, and its status binds it although it has no order") {
    Scene scene = sepoys_and_rebels("at: null");
    go_to(scene, "units").play("{do: place, id: u, at: {x: 900, y: 1180, facing: 0}}");
    CHECK_THAT(scene.answer_to("{do: move, id: u, dy: -10}"), mentions("test first"));
    scene.play("{do: test, id: u, result: 12}");
    CHECK(scene.answer_to("{do: move, id: u, dy: -100}") == "allowed");
    CHECK(scene.answer_to("{do: move, id: u, dy: -101}") != "allowed");
}

TEST_CASE("Irregular infantry do not charge obliquely") {
    Scene scene = sepoys_and_rebels("type: irregular-infantry, formation: mass, count: 9");
    ordered(scene, "charge", "charges").play("{do: test, id: u, result: 18}");
    CHECK(scene.answer_to("{do: move, id: u, dx: 50, dy: -100}") != "allowed");
    CHECK(scene.answer_to("{do: move, id: u, dy: -100}") == "allowed");
}

TEST_CASE("Dice are added to a move only when its status calls for them, and a test is taken only once") {
    Scene scene = sepoys_and_rebels();
    const std::string extra = "{do: test, id: u, test: extra-move, result: 3}";
    ordered(scene, "advance", "units").play("{do: test, id: u, result: 20}").play(extra);
    CHECK_THAT(scene.answer_to(extra), mentions("no more dice"));
    CHECK_THAT(scene.answer_to("{do: test, id: u, result: 20}"), mentions("calls for no such test"));
}

TEST_CASE("Free play takes off the stands that were waiting for the rest of the fire") {
    Scene scene = sepoys_and_rebels();
    go_to(go_to(scene, "orders").play("{do: order, ids: [u, foe], order: fire}"), "fire");
    CHECK(scene.play("{do: test, id: u, test: fire, result: 2}").state("foe").count == 8);
    CHECK(scene.play("{do: free-play}").state("foe").count == 6);
    scene.play("{do: test, id: foe, test: fire, result: 1}, {do: end-turn, sequence: true}");
    CHECK(go_to(scene, "rally").state("foe").count == 6);
    CHECK(scene.state("u").count == 7);
}

TEST_CASE("Having fallen back does not hold a unit in free play") {
    Scene scene = sepoys_and_rebels();
    ordered(scene, "advance", "units")
        .play("{do: test, id: u, result: 8}, {do: move, id: u, dy: 20, because: fall-back}");
    CHECK(scene.play("{do: free-play}").answer_to("{do: move, id: u, dy: -20}") == "allowed");
}

} // namespace sandtable::support
