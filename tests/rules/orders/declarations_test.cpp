#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

/// Humans who charge 30 cm, with an enemy 20 cm ahead and another behind.
Scene between_two_foes(const std::string& keys = "count: 10") {
    return Scene::fantasy_warlord()
        .unit("u", "move: 200, charge_bonus: 100, " + keys)
        .unit("ahead", "side: blue, at: [900, 400, 180]")
        .unit("behind", "side: blue, at: [900, 700, 0]");
}

constexpr const char* declare_charge = "{do: event, id: u, event: charge, target: ahead}";

} // namespace

TEST_CASE("Moving a unit that holds a Charge order is that charge, however it is moved") {
    Scene scene = between_two_foes();
    ordered(scene, "charge", "charges");
    scene.play(GENERATE("{do: move, ids: [u], dy: -150}", "{do: wheel, ids: [u], degrees: 10}",
                        "{do: place, id: u, at: {x: 900, y: 450}}"));
    CHECK(scene.state("u").this_turn.charges == "ahead");
    CHECK(scene.state("ahead").record.owes.at(0).test == "morale");
}

TEST_CASE("A charge by hand has the charge's allowance, and makes contact") {
    Scene scene = Scene::rank_and_file().unit("u").unit("foe", "side: blue, at: [900, 450, 180]");
    CHECK(ordered(scene, "charge", "charges").play("{do: move, ids: [u], dy: -150}").is("u", "engaged"));
}

TEST_CASE("Declaring a charge that is under way calls for no second test, and cannot turn it") {
    Scene scene = between_two_foes();
    ordered(scene, "charge", "charges");
    scene.play("{do: move, ids: [u], dy: -100}, {do: test, id: ahead, test: morale, outcome: carry-on}");
    CHECK(scene.play(declare_charge).state("ahead").record.owes.empty());
    CHECK_THAT(scene.answer_to("{do: event, id: u, event: charge, target: behind}"), mentions("already charging"));
    CHECK(scene.play("{do: event, id: u, event: charge, with: [ford]}").is("u", "disordered"));
}

TEST_CASE("A charge is declared only as its order would be carried out") {
    Scene scene = between_two_foes();
    SECTION("in the order's phase") {
        CHECK_THAT(go_to(scene, "orders").play("{do: order, id: u, order: charge}").answer_to(declare_charge),
                   mentions("does not allow"));
    }
    SECTION("at the order's target") {
        CHECK_THAT(ordered(scene, "charge", "charges").answer_to("{do: event, id: u, event: charge, target: behind}"),
                   mentions("does not allow that"));
    }
    SECTION("not under another order") {
        CHECK_THAT(ordered(scene, "advance", "charges").answer_to(declare_charge), mentions("Advance"));
    }
    SECTION("not after a failed order test") {
        go_to(scene, "order-tests").play("{do: test, id: u, test: order-test, outcome: fail}");
        CHECK_THAT(go_to(scene, "charges").answer_to(declare_charge), mentions("failed their order test"));
    }
    SECTION("a unit with no order takes the order up") {
        CHECK(go_to(scene, "charges").play(declare_charge).state("u").holds("charge"));
    }
}

TEST_CASE("A column, or a side whose turn it is not, cannot declare a charge") {
    Scene scene = Scene::rank_and_file().unit("u", "formation: column, files: 3");
    go_to(scene.unit("ahead", "side: blue, at: [900, 450, 180]"), "charges");
    CHECK_THAT(scene.answer_to(declare_charge), mentions("never do"));
    CHECK_THAT(scene.answer_to("{do: event, id: ahead, event: charge, target: u}"), mentions("to act"));
}

TEST_CASE("In free play a charge needs no order, and a move is no charge") {
    Scene scene = between_two_foes().play("{do: start}");
    CHECK(scene.answer_to("{do: event, id: u, event: charge, target: behind}") == "allowed");
    scene.play("{do: order, id: u, order: charge}, {do: move, ids: [u], dy: -10}");
    CHECK(scene.state("u").this_turn.charges.empty());
}

TEST_CASE("An evade is held to the Evade order, as an event and as a move") {
    const std::string evade =
        GENERATE("{do: event, id: u, event: evade}", "{do: move, ids: [u], dx: 200, because: evade}");
    Scene scene = between_two_foes("open: true");
    SECTION("with the order") {
        CHECK(ordered(scene, "evade", "moves").play(evade).is("u", "disordered"));
    }
    SECTION("with another") {
        CHECK_THAT(ordered(scene, "advance", "moves").answer_to(evade), mentions("Advance"));
    }
    SECTION("in another phase") {
        CHECK_THAT(go_to(scene, "shooting").answer_to(evade), mentions("only in the Moves phase"));
    }
    SECTION("in a rout") {
        go_to(scene, "moves").play("{do: event, id: u, event: rout}");
        CHECK_THAT(scene.answer_to(evade), mentions("routing"));
        CHECK(scene.fact("u", "can_evade") == 0);
    }
}

TEST_CASE("In the sequence of play routers rally only by their test") {
    Scene scene = GENERATE(Scene::fantasy_warlord(), Scene::john_company(), Scene::rank_and_file());
    go_to(scene.unit("u", "routing: true"), "orders");
    CHECK_THAT(scene.answer_to("{do: event, id: u, event: rally}"), mentions("rally") && !mentions("allowed"));
}

TEST_CASE("An uncontrolled advance never goes for an enemy behind") {
    Scene scene = between_two_foes();
    go_to(scene, "morale").play("{do: test, id: u, test: morale, outcome: uncontrolled, force: true}");
    CHECK(go_to(scene, "compulsory").state("u").orders.at(0).target == "ahead");
}

} // namespace sandtable::support
