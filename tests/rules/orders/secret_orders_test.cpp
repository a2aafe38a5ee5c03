#include "sandtable/play/moves.hpp"
#include "sandtable/rules/views.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

bool blue_knows_order(Scene& scene, std::string_view id) {
    return !rules::view_for(*scene.game().ruleset, scene.battle(), "blue").unit(id)->orders.empty();
}

Scene facing_a_screen(const std::string& screen) {
    return Scene::fantasy_warlord()
        .unit("a", "move: 200")
        .unit("screen", "side: blue, at: [900, 520, 180], " + screen)
        .unit("x", "side: blue, at: [900, 420, 180]");
}

} // namespace

TEST_CASE("In free play an order is secret until its unit acts or movement ends") {
    Scene scene = Scene::fantasy_warlord()
                      .unit("a", "weapons: [bow]")
                      .unit("b", "at: [300, 600]")
                      .unit("x", "side: blue, at: [900, 420, 180]");
    scene.play("{do: order, id: b, order: hold}, {do: start}");
    const auto [order, action] = GENERATE(std::pair("advance", "{do: move, ids: [a], dy: -10}"),
                                          std::pair("charge", "{do: event, id: a, event: charge, target: x}"),
                                          std::pair("fire", "{do: test, id: a, test: shooting, target: x, result: 0}"));
    scene.play(std::string("{do: order, id: a, order: ") + order + "}");
    scene.play("{do: move, ids: [x], dy: 5}, {do: event, id: a, event: attacked-in-flank}");
    CHECK_FALSE(blue_knows_order(scene, "a"));
    CHECK_THAT(scene.log(), !mentions("The order of"));
    CHECK(blue_knows_order(scene.play(action), "a"));
    CHECK_FALSE(blue_knows_order(scene, "b"));
    CHECK(blue_knows_order(scene.play("{do: end-movement}"), "b"));
}

TEST_CASE("An order that only a hidden unit spoils is accepted, and fails when it is carried out") {
    const std::string charge = "{do: order, id: a, order: charge, target: x}";
    CHECK_THAT(facing_a_screen("hidden: false").play("{do: start}").answer_to(charge), mentions("that they see"));
    Scene scene = facing_a_screen("hidden: true").play("{do: start}");
    CHECK(scene.play("{do: order, id: a, order: charge}").state("a").orders.at(0).target == "x");
    CHECK_THAT(scene.answer_to("{do: order, id: a, order: charge, target: screen}"), mentions("that they see"));
    scene.play(charge);
    for (const Action& action : play::propose_charge(scene.game(), "a", "x").actions) {
        scene.play(action);
    }
    CHECK(scene.laid("a").at->position.y >= 520);
    CHECK_FALSE(scene.is("x", "engaged"));
}

TEST_CASE("An order is judged without the enemy's secret states and orders") {
    const auto answer_when = [](const std::string& actions) {
        return facing_a_screen("hidden: false")
            .house_rule("version: 2, states: {trap: {secret: true}}, orders: {charge: {allow: {wary: {that: "
                        "'!target.trap && !target.ordered', else: No}}}}")
            .play("{do: start}, " + actions)
            .answer_to("{do: order, id: a, order: charge, target: screen}");
    };
    CHECK(answer_when("{do: set, id: screen, values: {trap: true}}") == "allowed");
    CHECK(answer_when("{do: order, id: screen, order: hold}") == "allowed");
    CHECK_THAT(answer_when("{do: order, id: screen, order: hold}, {do: end-movement}"), mentions("No"));
}

TEST_CASE("The umpire can overrule an order that is refused on its side's view, and that is logged once") {
    Scene scene = facing_a_screen("hidden: true").play("{do: start}");
    CHECK_THAT(scene.answer_to("{do: order, id: a, order: reform}"), mentions("not disordered"));
    scene.play("{do: order, id: a, order: reform, force: true}");
    CHECK(std::ranges::count(*scene.battle().log, true, &LogEntry::umpire) == 1);
    CHECK(scene.state("a").holds("reform"));
}
