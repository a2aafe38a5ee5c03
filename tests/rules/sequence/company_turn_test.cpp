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
    std::vector<rules::Owed> owed = rules::owed_now(*scene.game().ruleset, scene.battle(), scene.report());
    std::erase_if(owed, [&](const rules::Owed& each) { return scene.battle().id_of(each.subject) != "u"; });
    return owed;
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

} // namespace sandtable::support
