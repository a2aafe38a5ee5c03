// What each page offers, and what its buttons do.
#include "sitting.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "tables.hpp"

#include <QTest>

namespace sandtable::support {
namespace {

QJsonObject page_of_piece(const char* id) {
    return {{"page", "piece"}, {"id", id}};
}

/// Two blocks that are in contact, with red's orders given.
Game fight_at_hand() {
    Scene scene = Scene::rank_and_file().unit("a", "at: [900, 600, 0]").unit("b", "side: blue, at: [900, 500, 180]");
    return scene.play("{do: proceed}, {do: order, id: a, order: charge, target: b}").game();
}

} // namespace

TEST_CASE("With no umpire the battle goes on when the sides are ready, and with one it waits") {
    Sitting table(millers_cross());
    REQUIRE(table.press("crown", "ready").status == 200);
    CHECK(table.battle().turn == 0);
    CHECK_FALSE(table.view("crown")["asked"].toBool());
    SECTION("two players") {
        table.press("hills", "ready");
        CHECK(table.battle().turn == 1);
        CHECK_THAT(words_of(table.page("hills")), mentions("Waiting for The Crown"));
    }
    SECTION("an umpire") {
        table.desk->edit_state([](server::TableState& state) { state.joined = {"", "crown", "hills"}; });
        CHECK_THAT(words_of(table.page("", {{"page", "warnings"}})), mentions("Not ready: The Hill Clans."));
        table.press("hills", "ready");
        CHECK(table.battle().turn == 0);
        table.press("", "go-on-alone", {{"page", "more"}});
        CHECK(table.battle().turn == 1);
    }
}

TEST_CASE("A side that was ready is asked afresh when the same phase is played again") {
    Scene scene = Scene::rank_and_file().unit("a").unit("b", "side: blue, at: [900, 200, 180]");
    Sitting table(scene.house_rule("sequence: {phases: {orders: {again: 'turn == 1'}}}").play("{do: proceed}").game());
    const QString moment = server::moment_of(table.battle());
    table.press("red", "ready");
    REQUIRE(server::moment_of(table.battle()) == moment);
    CHECK(table.view("red")["asked"].toBool());
    CHECK(table.desk->state().ready.empty());
}

TEST_CASE("A button is refused once the game has moved on, so a second tap does nothing") {
    Sitting table(fight_at_hand());
    table.hurry_to("red", "roll");
    const QJsonObject roll = pressing(part_in(table.page("red"), "roll"));
    CHECK(table.post("blue", roll).status == 409);
    REQUIRE(table.post("red", roll).status == 200);
    const Battle after = table.battle();
    CHECK(table.post("red", roll).status == 409);
    CHECK(table.post("blue", roll).status == 409);
    CHECK(table.battle() == after);
}

TEST_CASE("Each side types or rolls its own dice in a fight, and both see how it went") {
    Sitting table(fight_at_hand());
    table.hurry_to("red", "roll");
    CHECK_THAT(words_of(table.page("red")), mentions("a v b") && mentions("a: 5 dice") && mentions("b: 5 dice"));
    CHECK(part_in(table.page("red"), "throw-b-a").isEmpty());
    CHECK(part_in(table.page("red"), "skip").isEmpty());
    CHECK_THAT(table.press("red", "roll", {{"throw-a-b", "9"}}).error(), mentions("5"));
    CHECK(table.press("red", "roll", {{"throw-a-b", "9d6"}}).status == 403);
    REQUIRE(table.press("red", "roll", {{"throw-a-b", "6.6.6.1,1"}}).status == 200);
    REQUIRE(table.press("blue", "roll", {{"throw-b-a", "0"}}).status == 200);
    CHECK(table.battle().unit("b")->count == 17);
    for (const char* side : {"red", "blue"}) {
        CHECK_THAT(words_of(table.page(side)), mentions("The fight goes to a"));
    }
    CHECK_THAT(words_of(table.page("blue", {{"page", "to-do"}})), mentions("Take 3 models from b"));
    CHECK_THAT(words_of(table.page("red", {{"page", "to-do"}})), !mentions("from b"));
    table.press("blue", "all-done", {{"page", "to-do"}});
    CHECK(table.view("blue")["to_do"] == 0);
}

TEST_CASE("A side that has asked for it has its dice rolled as they come up") {
    Sitting table(fight_at_hand());
    table.press("blue", "roll-for-me", {{"page", "more"}});
    table.hurry_to("red", "roll");
    table.press("red", "roll");
    CHECK_THAT(words_of(table.page("red")), mentions("b, melee against a"));
}

TEST_CASE("Only legal orders and targets are offered, and a unit that cannot have a group's order is left out") {
    Sitting table(millers_cross());
    table.hurry_to("crown", "suggest-crown");
    CHECK_FALSE(part_in(table.page("crown", page_of_piece("knights")), "order-charge").isEmpty());
    CHECK(part_in(table.page("crown", page_of_piece("cannon")), "order-charge").isEmpty());
    CHECK(part_in(table.page("hills", page_of_piece("knights")), "order-").isEmpty());
    CHECK(part_in(table.page("hills", page_of_piece("clansmen")), "order-").isEmpty());

    const HttpAnswer answer = table.press("crown", "order-charge", {{"page", "orders"}, {"units", "cannon\nknights"}});
    CHECK_THAT(answer.json()["note"].toString().toStdString(), mentions("all but 1") && mentions("Cannon"));
    CHECK(table.battle().unit("cannon")->orders.empty());
    table.press("crown", "choice-riders", page_of_piece("knights"));
    CHECK(table.battle().unit("knights")->orders.at(0).target == "riders");

    QJsonObject spears = page_of_piece("spears");
    table.press("crown", "order-advance", spears);
    spears["distance"] = "-3";
    CHECK_THAT(table.press("crown", "set-distance", spears).error(), mentions("\"-3\""));
    spears["distance"] = "2,5";
    table.press("crown", "set-distance", spears);
    CHECK(table.battle().unit("spears")->orders.at(0).distance == Approx(63.5));
}

TEST_CASE("A drag gives an order, Fire is aimed from a list, and last turn's orders can be repeated") {
    Sitting table(io::load_battle(":/examples/1-chinhat.battle.json"));
    table.hurry_to("company", "suggest-company");
    const QString gun = QString::fromStdString((*std::ranges::find_if(table.battle().units, [](const auto& each) {
                                                   return each->name == "First Battery";
                                               }))->id);
    table.press("company", "order-fire", {{"page", "piece"}, {"id", gun}});
    const QString target = part_in(table.page("company", {{"page", "piece"}, {"id", gun}}), "choice-")["id"].toString();
    table.press("company", target, {{"page", "piece"}, {"id", gun}});
    CHECK("choice-" + table.battle().unit(gun.toStdString())->orders.at(0).target == target.toStdString());

    Sitting mill(millers_cross());
    mill.hurry_to("crown", "suggest-crown");
    mill.press("crown", "give", {{"page", "drag"}, {"id", "spears"}, {"dx", "0"}, {"dy", "-50"}});
    CHECK(mill.battle().unit("spears")->orders.at(0).distance == Approx(50.8));
    mill.hurry_to("crown", "repeat-crown");
    mill.press("crown", "repeat-crown");
    CHECK(mill.battle().unit("spears")->orders.at(0).distance == Approx(50.8));
}

TEST_CASE("The umpire adjusts a move, enters losses, overrules and undoes, and a side can do none of that") {
    Sitting table(millers_cross(), 1, {.joined = {""}});
    table.press("", "ask-before-moves", {{"page", "more"}});
    table.press("", "go-on");
    const HttpAnswer refused = table.press("", "order-charge", {{"page", "piece"}, {"id", "cannon"}, {"more", "on"}});
    CHECK(refused.json()["may_overrule"] == true);
    QJsonObject charge =
        pressing(part_in(table.page("", page_of_piece("knights")), "order-charge"), page_of_piece("knights"));
    charge["overrule"] = true;
    CHECK(table.post("crown", charge).status == 403);
    charge["entries"] = QJsonObject{{"page", "piece"}, {"id", "cannon"}, {"more", "on"}};
    CHECK(table.post("", charge).status == 200);
    CHECK(table.battle().unit("cannon")->holds("charge"));
    table.press("", "undo");
    CHECK(table.battle().unit("cannon")->orders.empty());

    const double before = table.battle().unit("spears")->at->position.y;
    table.press("crown", "order-advance", page_of_piece("spears"));
    table.press("", "anyway", {{"page", "warnings"}});
    CHECK(part_in(table.page("crown"), "move").isEmpty());
    CHECK(table.press("", "move", {{"distance-spears", "20"}}).json()["note"].toString().contains("only 4 in"));
    table.press("", "undo");
    table.press("", "move", {{"distance-spears", "1"}});
    CHECK(table.battle().unit("spears")->at->position.y == Approx(before - 25.4));

    const int count = table.battle().unit("clansmen")->count;
    const QJsonObject losses{{"page", "losses"}, {"id", "clansmen"}, {"count", "3"}};
    CHECK(table.get("crown", path_of_page(losses)).status == 403);
    table.press("", "apply", losses);
    CHECK(table.battle().unit("clansmen")->count == count - 3);
}

TEST_CASE("Two players undo a step by agreeing to") {
    Sitting table(fight_at_hand());
    table.hurry_to("red", "roll");
    const Battle before = table.battle();
    table.press("red", "roll");
    table.press("red", "undo");
    CHECK(table.battle() != before);
    table.press("blue", "agree-undo");
    CHECK(table.battle() == before);
    table.press("red", "roll", {{"throw-a-b", "2"}});
    CHECK_THAT(words_of(table.page("blue")), mentions("hits 2"));
}

TEST_CASE("A fight is still shown by its names after one side of it has been destroyed") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "name: Guards")
                      .unit("b", "name: Mob, side: blue, count: 2, files: 2, at: [900, 500, 180]");
    Sitting table(scene.unit("c", "side: blue, at: [200, 200, 180]")
                      .play("{do: proceed}, {do: order, id: a, order: charge, target: b}")
                      .game());
    table.hurry_to("red", "throw-a-b");
    table.press("red", "roll", {{"throw-a-b", "2"}});
    table.press("blue", "roll", {{"throw-b-a", "0"}});
    REQUIRE_FALSE(table.battle().unit("b"));
    CHECK_THAT(words_of(table.page("red")), mentions("\nGuards v Mob\n"));
}

TEST_CASE("The umpire names a card that was drawn, and a side may only have one drawn") {
    Sitting table(io::load_battle(":/examples/1-chinhat.battle.json"));
    table.hurry_to("company", "draw");
    CHECK(part_in(table.page("company"), "pick-").isEmpty());
    const QString card = part_in(table.page(""), "pick-")["id"].toString();
    table.press("", card);
    CHECK(card.endsWith(QString::fromStdString(table.battle().turn_order.drawn.at(0).owner)));
}

TEST_CASE("Where the rules lack the moves, each side says how far its own go, and they are made together") {
    Game game = awaiting_orders();
    for (auto& unit : game.battle.units) {
        unit.edit().move.reset();
        unit.edit().brigade.clear();
        unit.edit().orders = {{unit->id == "spears" || unit->id == "clansmen" ? "advance" : "hold"}};
    }
    Sitting table(game);
    table.hurry_to("crown", "move");
    CHECK_THAT(table.press("crown", "move").error(), mentions("how far"));
    table.press("crown", "move", {{"distance-spears", "2"}, {"distance-clansmen", "9"}});
    CHECK(table.battle().unit("spears")->at->position.y == Approx(660));
    table.press("hills", "move", {{"distance-clansmen", "1"}});
    CHECK(table.battle().unit("spears")->at->position.y == Approx(640));
    CHECK(table.battle().unit("clansmen")->at->position.y == Approx(265));
}

TEST_CASE("Two players may agree to start from an illegal deployment, but not to one that changes afterwards") {
    Sitting table(millers_cross());
    table.press("crown", "ready");
    table.press("hills", "move", {{"page", "drag"}, {"id", "clansmen"}, {"dx", "120"}});
    table.press("hills", "ready");
    CHECK(table.battle().turn == 0);
    CHECK_THAT(words_of(table.page("crown")), mentions("breaks the rules") && mentions("Clansmen"));
    table.press("crown", "ready");
    CHECK(table.battle().turn == 1);
}

TEST_CASE("In free play a drag moves a side's own unit as far as it may go, and being ready ends the turn") {
    Sitting table(crossroads());
    REQUIRE(std::holds_alternative<Applied>(table.document.perform({}, {{act::Start{}}})));
    const QJsonObject drag{{"page", "drag"}, {"id", "knights"}, {"dy", "-300"}};
    CHECK(table.get("hills", path_of_page(drag)).status == 404);
    table.press("crown", "move", drag);
    CHECK(table.battle().unit("knights")->at->position.y == Approx(580).margin(0.1));
    CHECK(part_in(table.page("crown"), "ready")["text"] == "Ready: end the turn");
    table.press("crown", "ready");
    table.press("hills", "ready");
    CHECK(table.battle().turn == 2);
}

TEST_CASE("The umpire's phone keeps the computer's secrets") {
    Game game = awaiting_orders();
    game.battle.sides.back().player = "novice";
    game.battle.units[*game.battle.unit_index("clansmen")].edit().hidden = true;
    Sitting table(game);
    CHECK_FALSE(table.get("", "api/view").body.contains("Clansmen"));
    CHECK(table.get("", path_of_page(page_of_piece("clansmen"))).status == 404);
}

TEST_CASE("The quick check answers on a phone") {
    Sitting table(io::load_battle(":/examples/2-amberford.battle.json"));
    const QJsonObject usual = table.page("", {{"page", "check"}});
    CHECK(usual["title"].toString().startsWith("✓"));
    CHECK(table.page("", {{"page", "check"}, {"q-formation", "column"}, {"q-count", "12"}, {"q-files", "12"}})["title"]
              .toString()
              .startsWith("✗"));
}

TEST_CASE("A player gives the other side to the computer, unless somebody has joined as it, and plays to the end") {
    const QJsonObject players{{"page", "players"}};
    Sitting taken(millers_cross(), 1, {.joined = {"crown", "hills"}});
    CHECK(taken.press("crown", "hills-novice", players).status == 409);

    Sitting table(millers_cross());
    table.press("crown", "hills-novice", players);
    CHECK(
        QTest::qWaitFor([&] { return table.battle().victory || (table.hurry() && table.battle().victory); }, 120'000));
    CHECK_THAT(words_of(table.page("crown")), mentions("The battle is over"));
}

TEST_CASE("A length that is out of range is refused in the unit that it was written in") {
    const LocalTable served(awaiting_orders());
    CHECK_THAT(served.phone("crown").order({{"id", "spears"}, {"order", "advance"}, {"distance", "-3 in"}}).error(),
               mentions("at least 0 in, not -3 in"));
}

} // namespace sandtable::support

TEST_CASE("A piece's page shows the photograph of its miniatures") {
    Game game = Scene::rank_and_file().unit("a").unit("b", "side: blue, hidden: true, at: [900, 200, 180]").game();
    game.battle.units[0].edit().portrait = std::string("own");
    game.battle.units[1].edit().portrait = std::string("secret");
    Sitting table(game);
    const QList<QJsonObject> parts = parts_of(table.page("red", {{"page", "piece"}, {"id", "a"}}));
    CHECK(std::ranges::any_of(
        parts, [](const QJsonObject& part) { return part["is"] == "photo" && part["value"] == "b3du"; }));
    CHECK(table.get("red", path_of_page({{"page", "piece"}, {"id", "b"}})).status == 404);
}
