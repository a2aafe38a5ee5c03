// The turn sheet, and giving orders on the table.
#include "gui/driver.hpp"
#include "sandtable/play/choices.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QApplication>
#include <QListWidget>
#include <QSlider>
#include <QTest>

namespace sandtable::support {
namespace {

/// Rank and File at the red side's orders: a block and some archers, and an enemy 15 cm before the block.
Game at_red_orders() {
    Scene scene = Scene::rank_and_file();
    scene.unit("a", "name: Spears, at: [900, 700]").unit("s", "name: Bows, weapons: [bow], at: [600, 800]");
    scene.unit("b", "name: Orcs, side: blue, at: [900, 550, 180]");
    return scene.play("{do: proceed}").game();
}

/// The spears charge home and the bows hold. Enter then gives the orders, and ends the moves.
void charge_home(Driver& driver) {
    driver.drag({900, 740}, {900, 510});
    driver.click({600, 840});
    press(driver.window, "order-hold");
    driver.enter();
    driver.enter();
}

void reach_the_fight(Driver& driver) {
    charge_home(driver);
    while (!shown_phase(driver).startsWith("Combat") && driver.sheet.findChild<QWidget*>("skip")) {
        press(driver.window, "skip");
    }
}

} // namespace

TEST_CASE("Dragging a unit gives it the order that takes it there, and moves nothing yet", "[window]") {
    Driver driver(at_red_orders());
    REQUIRE(driver.sheet.takes_orders());
    const QImage before = driver.table.grab().toImage();
    driver.drag({900, 740}, {900, 690});
    CHECK(reads(driver.window, "orders-a", "Advance: 2 in"));
    CHECK(driver.unit("a").at->position.y == 700);
    CHECK(driver.table.grab().toImage().pixel(driver.pixel({900, 685})) != before.pixel(driver.pixel({900, 685})));
    driver.drag({900, 740}, {1000, 600});
    CHECK(reads(driver.window, "orders-a", "right, then Advance"));
    driver.drag({900, 740}, {900, 510});
    CHECK(reads(driver.window, "orders-a", "Charge: Orcs"));
    CHECK(shows(driver.sheet, "Reaches the front of Orcs"));
    driver.drag({600, 840}, {900, 510});
    CHECK(reads(driver.window, "orders-s", "Orcs"));
    CHECK(driver.unit("s").holds("hold"));
}

TEST_CASE("A brigade is ordered by dragging its commander", "[window]") {
    Driver driver(small_battle());
    driver.command("start-battle");
    press(driver.window, "rest-pass");
    driver.drag({200, 480}, {200, 400});
    CHECK(driver.unit("spears").orders == driver.unit("archers").orders);
    CHECK(driver.unit("spears").holds("advance"));
    CHECK(driver.unit("elves").orders.empty());
}

TEST_CASE("Only legal orders have a button, and a drag that the rules refuse gives nothing", "[window]") {
    Driver driver(Scene::rank_and_file()
                      .unit("a", "at: [900, 700]")
                      .unit("b", "side: blue, at: [900, 1000]")
                      .play("{do: proceed}")
                      .game());
    driver.dialogs([&] { driver.drag({900, 740}, {900, 1040}); }, {});
    CHECK(part<QLabel>(driver.window, "orders-a").text().toStdString() == "needs an order");
    CHECK(driver.sheet.findChild<QWidget*>("order-advance"));
    CHECK_FALSE(driver.sheet.findChild<QWidget*>("order-charge"));
}

TEST_CASE("Enter leaves no unit without its order, and Tab goes to the next that needs one", "[window]") {
    Driver driver(at_red_orders());
    const Battle before = driver.editor.battle();
    driver.enter();
    CHECK(driver.editor.selection() == Ids{"a"});
    driver.key(Qt::Key_Tab);
    driver.enter();
    driver.enter();
    CHECK(driver.editor.selection() == Ids{"s"});
    CHECK(driver.editor.battle() == before);
}

TEST_CASE("Orders are carried out by themselves, in one step, and leave their lines to do", "[window]") {
    Driver driver(at_red_orders());
    press(driver.window, "rest-red-advance");
    driver.enter();
    CHECK(driver.unit("s").at->position.y == Approx(800 - 4 * 25.4));
    CHECK(to_do(driver) == QStringList{"Move Spears and Bows forward 4 in"});
    driver.command("undo");
    CHECK(driver.unit("s").at->position.y == 800);
    CHECK(to_do(driver).isEmpty());

    driver.enter();
    press(driver.window, "all-done");
    CHECK(to_do(driver).isEmpty());
    driver.command("undo");
    CHECK(to_do(driver) == QStringList{"Move Spears and Bows back 4 in"});
}

TEST_CASE("All Done ticks off only the lines that have been shown", "[window]") {
    constexpr int units = 105;
    Scene scene = Scene::rank_and_file();
    Actions losses;
    losses.reserve(units);
    for (int i = 0; i < units; ++i) {
        const std::string id = fmt::format("u{}", i);
        scene.unit(id, fmt::format("count: 1, files: 1, at: [{}, {}]", 100 + 70 * (i % 15), 100 + 100 * (i / 15)));
        losses.push_back({act::Lose{id}});
    }
    Driver driver(scene.play("{do: start}").game());
    for (const Action& loss : losses) {
        driver.editor.perform("Losses", {loss});
    }
    REQUIRE(to_do(driver).size() == 100);
    press(driver.window, "all-done");
    CHECK(to_do(driver).size() == 5);
}

TEST_CASE("What is left to do is there again when the battle is reopened", "[window]") {
    const Scratch scratch;
    const QString path = scratch.path("game.battle.json");
    Driver driver(at_red_orders());
    workspace::Document& document = driver.editor.document();
    press(driver.window, "rest-red-advance");
    driver.enter();
    document.save(path);
    driver.editor.perform("Losses", {{act::Lose{"b"}}});
    REQUIRE(to_do(driver).size() == 2);

    document.close();
    document.open(path);
    CHECK(to_do(driver) == QStringList{"Move Spears and Bows forward 4 in"});
    press(driver.window, "all-done");
    document.open(path);
    CHECK(to_do(driver).isEmpty());
}

TEST_CASE("Matching a piece to the table ticks off its move", "[window]") {
    Driver driver(at_red_orders());
    driver.drag({900, 740}, {900, 690});
    press(driver.window, "rest-red-hold");
    driver.enter();
    REQUIRE(to_do(driver) == QStringList{"Move Spears forward 2 in"});
    driver.editor.set_matching(true);
    driver.drag({900, 690}, {1000, 720});
    CHECK(to_do(driver).isEmpty());
}

TEST_CASE("The umpire may have the moves wait, and change a distance", "[window]") {
    Driver driver(at_red_orders());
    driver.command("ask-before-moves");
    press(driver.window, "rest-red-advance");
    driver.enter();
    CHECK(driver.unit("s").at->position.y == 800);
    type_into(driver.window, "distance-s", "2");
    driver.enter();
    CHECK(driver.unit("s").at->position.y == Approx(800 - 2 * 25.4));
}

TEST_CASE("Both sides of a fight are on one card, which then says who won", "[window]") {
    Driver driver(at_red_orders());
    reach_the_fight(driver);
    REQUIRE(shows(driver.sheet, "Spears v Orcs"));
    CHECK(reads(driver.window, "dice-a", "5 dice, 4+"));
    CHECK(reads(driver.window, "dice-b", "5 dice, 5+"));
    driver.enter("9");
    CHECK(shows(driver.sheet, "Type from 0 to 5"));
    driver.enter("3");
    CHECK(driver.unit("b").count == 20);
    driver.enter("1");
    CHECK(driver.unit("b").count == 17);
    CHECK(shows(driver.sheet, "The fight goes to Spears by 2"));
    CHECK(to_do(driver).filter("Take 3 models from Orcs").size() == 1);

    REQUIRE(shows(driver.sheet, "They lost the fight."));
    const int needed =
        7 - play::test_card(driver.editor.position(), driver.editor.decisions().front().owed.front()).sheet.added;
    CHECK(shows(driver.sheet, QString("Holds on %1+").arg(needed)));
    driver.enter(QString::number(needed));
    CHECK(logged(driver, "Holds"));
}

TEST_CASE("The owner of a shallow unit chooses the end that takes its losses", "[window]") {
    Scene scene = Scene::rank_and_file()
                      .unit("a", "weapons: [bow]")
                      .unit("b", "side: blue, count: 5, files: 5, at: [900, 300, 180]");
    Driver driver(scene.play("{do: proceed}").game());
    press(driver.sheet, "rest-red-hold");
    driver.enter();
    driver.enter();
    driver.choose_from("loses-from-b", "from the left");
    driver.enter("1");
    CHECK(to_do(driver) == QStringList{"Take 1 model from b, at the left end"});
}

TEST_CASE("Roll for Me stays on", "[window]") {
    Driver driver(at_red_orders());
    driver.command("roll-for-me");
    charge_home(driver);
    CHECK(logged(driver, "melee against Orcs"));
    CHECK(shows(driver.sheet, "Spears v Orcs"));
    CHECK(driver.commands.roll_for_me.isChecked());
}

TEST_CASE("Without the book's numbers a card gives the facts, and takes the outcome", "[window]") {
    Scene scene = Scene::fantasy_warlord().unit("a", "count: 8, losses: 2").unit("f", "at: [1050, 600]");
    Driver driver(scene.unit("e", "side: blue, at: [900, 450, 180]").play("{do: start}").game());
    driver.editor.select({"a"});
    driver.command("what-happened");
    press(driver.window, "test-morale");
    for (const char* fact :
         {"Per cent lost: 20", "friends in good order within 10 cm: 1", "enemies in good order within 20 cm: 1"}) {
        CHECK(shows(driver.sheet, fact));
    }
    driver.enter("3");
    CHECK(shows(driver.sheet, "Choose the result"));
    driver.enter("ro");
    CHECK(driver.unit("a").record.is_set("routing"));
}

TEST_CASE("Match the Table moves anything in any phase, for nothing and with no question", "[window]") {
    Driver driver(at_red_orders());
    press(driver.window, "do-match-table");
    driver.dialogs([&] { driver.drag({900, 510}, {1400, 300}); }, {});
    CHECK(driver.unit("b").at->position.x == Approx(1400).margin(5));
    CHECK(driver.unit("b").this_turn == TurnState());
    CHECK(logged(driver, "match the real table: Orcs"));
    CHECK(to_do(driver).isEmpty());
    driver.enter();
    CHECK(driver.sheet.takes_orders());
}

TEST_CASE("Going on past a warning takes more than Enter", "[window]") {
    Driver driver(Scene::fantasy_warlord().unit("a").unit("b", "at: [900, 800]").play("{do: start}").game());
    driver.editor.perform("Move", {{act::Move{{"b"}, {0, -190}}}});
    driver.enter();
    CHECK(shows(driver.sheet, "overlap"));
    driver.enter();
    CHECK(driver.editor.battle().turn == 1);
    driver.key(Qt::Key_Space);
    CHECK(driver.editor.battle().turn == 2);
}

TEST_CASE("Review plays the battle back, with each turn's log", "[window]") {
    Driver driver(
        Scene::fantasy_warlord().unit("a").play("{do: start}, {do: move, ids: [a], dy: -100}, {do: end-turn}").game());
    driver.command("review");
    press(driver.window, "play-back");
    CHECK(driver.unit("a").at->position.y == 600);
    fire_timers(part<QWidget>(driver.window, "review"));
    CHECK(driver.editor.read_only());
    CHECK(driver.unit("a").at->position.y == 500);
    CHECK(part<QListWidget>(driver.window, "log").findItems("10 cm", Qt::MatchContains).size() == 1);
    driver.command("play");
    CHECK_FALSE(driver.editor.read_only());
}

} // namespace sandtable::support
