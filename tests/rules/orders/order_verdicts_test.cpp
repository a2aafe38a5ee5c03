#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/legal_choices.hpp"
#include "support/mentions.hpp"
#include "support/phases.hpp"

namespace sandtable::support {
namespace {

/// The answer to the last of some orders that "u" is given one after another.
std::string answer_to_orders(Scene scene, const Ids& orders) {
    go_to(scene, "orders");
    for (std::size_t i = 0; i + 1 < orders.size(); ++i) {
        scene.play("{do: order, id: u, add: true, order: " + orders[i] + "}");
    }
    return scene.answer_to("{do: order, id: u, add: true, order: " + orders.back() + "}");
}

} // namespace

TEST_CASE("Fantasy Warlord refuses an order that the unit could not carry out") {
    const auto [unit, orders, answer] = GENERATE(table<std::string, Ids, std::string>({
        {"formation: hedgehog", {"advance"}, "must change formation first"},
        {"formation: hedgehog", {"about-face"}, "must change formation first"},
        {"formation: hedgehog", {"change-formation, formation: line", "advance"}, "allowed"},
        {"formation: hedgehog", {"change-formation", "advance"}, "allowed"},
        {"count: 10", {"change-formation, formation: hedgehog", "wheel"}, "must change formation first"},
        {"count: 10", {"change-formation, formation: circle"}, "circle"},
        {"count: 10", {"change-formation, formation: column"}, "allowed"},
        {"count: 10", {"about-face", "change-formation"}, "only once"},
        {"race: dwarf", {"break-formation"}, "close order only"},
        {"engaged: true", {"retire"}, "close combat"},
        {"engaged: true", {"hold"}, "allowed"},
        {"disordered: true, weapons: [bow]", {"reform", "fire"}, "together with another"},
    }));
    CAPTURE(unit, orders);
    CHECK_THAT(answer_to_orders(Scene::fantasy_warlord().unit("u", unit), orders), mentions(answer));
}

TEST_CASE("A battery's orders go by the state that its guns will be in") {
    const auto [gun, orders, answer] = GENERATE(table<std::string, Ids, std::string>({
        {"unlimbered", {"advance"}, "only re-aim"},
        {"unlimbered", {"wheel, degrees: 30"}, "allowed"},
        {"unlimbered", {"wheel, degrees: 31"}, "only re-aim"},
        {"unlimbered", {"limber", "advance"}, "allowed"},
        {"unlimbered", {"prolong"}, "allowed"},
        {"prolonge", {"retire"}, "only straight ahead"},
        {"limbered", {"fire"}, "cannot fire"},
        {"limbered", {"unlimber", "fire"}, "allowed"},
    }));
    CAPTURE(gun, orders);
    CHECK_THAT(answer_to_orders(Scene::john_company().unit("u", "type: artillery, count: 1, gun: " + gun), orders),
               mentions(answer));
}

TEST_CASE("Orders share one move") {
    const Scene scene = Scene::rank_and_file().unit("u", "disordered: true");
    CHECK(answer_to_orders(scene, {"reform", "advance"}) == "allowed");
    CHECK_THAT(answer_to_orders(scene, {"reform", "change-formation", "advance"}), mentions("no move left"));
    CHECK_THAT(answer_to_orders(scene, {"advance", "reform"}), mentions("moved"));
}

TEST_CASE("Reform is not ordered in the turn of the cause") {
    Scene scene = Scene::fantasy_warlord().unit("u");
    go_to(scene, "orders").play("{do: event, id: u, event: attacked-in-rear}");
    CHECK_THAT(scene.answer_to("{do: order, id: u, order: reform}"), mentions("from turn 2"));
    CHECK(go_to(scene, "orders").answer_to("{do: order, id: u, order: reform}") == "allowed");
}

TEST_CASE("A charge with no target named takes the nearest enemy that it can reach, or else the nearest ahead") {
    const auto [y, target] = GENERATE(table<std::string, std::string>({{"410", "straight"}, {"300", "aside"}}));
    Scene scene = Scene::rank_and_file().unit("u").unit("aside", "side: blue, at: [1105, 455, 180]");
    scene.unit("straight", "side: blue, at: [900, " + y + ", 180]").unit("behind", "side: blue, at: [900, 720, 0]");
    CHECK(ordered(scene, "charge", "charges").state("u").orders.at(0).target == target);
}

TEST_CASE("A charge with no enemy ahead is refused") {
    CHECK_THAT(
        answer_to_orders(Scene::rank_and_file().unit("u").unit("behind", "side: blue, at: [900, 720, 0]"), {"charge"}),
        mentions("no enemy ahead"));
}

TEST_CASE("Skirmishers, who have no rear, still cannot charge an enemy behind them") {
    Scene scene = Scene::rank_and_file().unit("u", "formation: skirmish, count: 5");
    CHECK_THAT(answer_to_orders(scene.unit("behind", "side: blue, at: [900, 720, 0]"), {"charge, target: behind"}),
               mentions("cannot wheel far enough"));
}

TEST_CASE("Asking whether an order is legal gives the answer that giving it does") {
    Scene scene = GENERATE(Scene::fantasy_warlord(), Scene::john_company(), Scene::rank_and_file());
    scene.unit("u", "disordered: true").unit("runs", "routing: true, at: [300, 600]");
    go_to(scene.unit("foe", "side: blue, at: [900, 450, 180]"), GENERATE("orders", "charges"));
    const rules::Position position(scene.game());
    for (std::size_t unit = 0; unit < scene.battle().units.size(); ++unit) {
        for (const Order& order : position.ruleset().orders) {
            const auto refusal = rules::why_not_order(position, unit, {order.id});
            const Outcome outcome = rules::apply(position.ruleset(), position.battle(),
                                                 {act::GiveOrder{{scene.battle().units[unit]->id}, {order.id}}});
            CAPTURE(unit, order.id);
            REQUIRE(refusal.has_value() == std::holds_alternative<Refusal>(outcome));
            CHECK((!refusal || refusal->message == std::get<Refusal>(outcome).message));
        }
    }
}

TEST_CASE("A general is shown what is left of his card, and a unit that gets none of it stays put") {
    Scene scene = Scene::john_company().character("general", "at: [900, 700]").unit("u", "brigade: general");
    go_to(go_to(scene.unit("v", "brigade: general, at: [300, 600]"), "cards"), "cards");
    go_to(scene.play("{do: test, id: general, test: orders-card, result: 1}"), "orders");
    CHECK(rules::budgets_of(rules::Position(scene.game()), "red").at(0).left == 1);
    CHECK(rules::budgets_of(rules::Position(scene.game()), "blue").empty());
    CHECK_THAT(scene.answer_to("{do: order, ids: [u, v], order: advance}"), mentions("all the orders"));
    scene.play("{do: order, id: u, order: advance}");
    CHECK(rules::budgets_of(rules::Position(scene.game()), "red").at(0).left == 0);
    go_to(scene, "units").play("{do: test, id: v, result: 14}");
    CHECK_THAT(scene.answer_to("{do: move, ids: [v], dy: -10}"), mentions("no order"));
}

} // namespace sandtable::support
