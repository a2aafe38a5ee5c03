// What a ruleset declares appears in the window by itself.

#include "gui/driver.hpp"
#include "gui/panels/inspector.hpp"
#include "gui/raid/raid.hpp"
#include "support/scene.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

namespace sandtable::support {
namespace {

bool inspector_says(const Driver& driver, const QString& words) {
    return shows(*driver.window.panels().inspector, words);
}

const Record& side_record(const Driver& driver, const std::string& id) {
    return driver.editor.battle().side(id)->record;
}

} // namespace

TEST_CASE("The piece dialog has a field for each stat and state, and writes only what is changed", "[window]") {
    Driver driver(raid());
    driver.editor.select({"bows", "lances"});
    driver.command("edit-pieces", {[](QDialog& dialog) { dialog.accept(); }});
    CHECK_FALSE(driver.editor.document().history().can_undo());

    driver.command("edit-pieces", {[](QDialog& dialog) {
                       CHECK(part<QSpinBox>(dialog, "nerve").maximum() == 6);
                       CHECK(part<QComboBox>(dialog, "grade").currentText() == "Raw");
                       CHECK_FALSE(dialog.findChild<QWidget*>("voice"));
                       type_into(dialog, "reach", "far");
                       dialog.accept();
                       REQUIRE(dialog.isVisible());
                       type_into(dialog, "reach", "2 in");
                       part<QCheckBox>(dialog, "pinned").click();
                       dialog.accept();
                   }});
    CHECK(driver.unit("bows").record.values == Data{{"grade", std::string("raw")}, {"pinned", true}, {"reach", 50.8}});
    CHECK(driver.unit("lances").record.values == Data{{"nerve", 4.0}, {"pinned", true}, {"reach", 50.8}});

    driver.command("add-characters", {[](QDialog& dialog) {
                       type_into(dialog, "voice", "5");
                       dialog.accept();
                   }});
    CHECK(driver.editor.selected_character()->record.values == Data{{"voice", 5.0}});
}

TEST_CASE("A side's stats are set with the table and sides", "[window]") {
    Driver driver(raid());
    CHECK(inspector_says(driver, "Supply 2"));
    driver.command("battle-setup", {[](QDialog& dialog) {
                       part<QSpinBox>(part<QWidget>(dialog, "stats-blue"), "supply").setValue(7);
                       dialog.accept();
                   }});
    CHECK(side_record(driver, "blue").number("supply") == 7);
    CHECK(side_record(driver, "red").number("supply") == 3);
    CHECK(inspector_says(driver, "Supply 7"));
}

TEST_CASE("The inspector shows and changes the states of units, characters and sides", "[window]") {
    Driver driver(raid());
    driver.command("start-free-play");
    CHECK_FALSE(driver.editor.battle().stage);
    CHECK_FALSE(driver.commands.next_phase.isEnabled());
    driver.command("show-card");
    CHECK(inspector_says(driver, "It has no pips to spend."));
    part<QSpinBox>(driver.window, "state-blue-pips").setValue(4);
    CHECK(side_record(driver, "blue").number("pips") == 4);

    driver.editor.select({"riders"});
    auto& hits = part<QSpinBox>(driver.window, "state-hits");
    CHECK(hits.value() == 1);
    hits.setValue(3);
    CHECK(inspector_says(driver, "They are spent."));
    CHECK(logged(driver, "hits"));
    driver.command("give-order");
    press(driver.sheet, "order-shoot");
    driver.command("prepare");
    CHECK(driver.tree().itemAt(driver.row("Riders"))->text(1) == "S H3 Sh · 8");
    driver.command("undo");
    driver.command("undo");
    CHECK(hits.value() == 1);

    driver.editor.select({"maud"});
    CHECK(inspector_says(driver, "His voice carries."));
    part<QCheckBox>(driver.window, "state-wounded").click();
    CHECK(driver.editor.battle().character("maud")->record.is_set("wounded"));
    CHECK_FALSE(inspector_says(driver, "His voice carries."));
}

TEST_CASE("A test's modifiers follow its target, and can be overruled", "[window]") {
    Driver driver(raid());
    driver.command("start-free-play");
    driver.editor.select({"bows"});
    driver.command("what-happened");
    press(driver.sheet, "test-volley");
    CHECK(shows(driver.sheet, "at Riders"));
    CHECK(reads(driver.sheet, "dice-bows", "3 dice, 4+"));
    CHECK(part<QLabel>(driver.sheet, "dice-bows").toolTip().contains("Hit 87.5% (189 in 216)"));
    driver.choose_from("target", "Scouts");
    CHECK(reads(driver.sheet, "dice-bows", "3 dice, 5+"));
    press(driver.sheet, "modifier-far");
    driver.enter("4 5 1");
    CHECK(driver.unit("scouts").record.number("hits") == 2);

    CHECK(shows(driver.sheet, "for each hit −2"));
    CHECK(shows(driver.sheet, "Holds on 8+"));
    driver.enter("3 7");
    CHECK(driver.unit("scouts").record.owes.size() == 1);
    driver.enter("7");
    CHECK(driver.unit("scouts").record.is_set("pinned"));
    CHECK(driver.unit("scouts").record.owes.empty());
}

TEST_CASE("Events and tests happen to characters and sides too", "[window]") {
    Driver driver(raid());
    driver.command("start-free-play");
    driver.command("what-happened");
    press(driver.sheet, "event-wagons");
    driver.enter();
    CHECK(side_record(driver, "red").number("pips") == 3);

    driver.editor.select({"maud"});
    driver.command("what-happened");
    press(driver.sheet, "test-risk");
    driver.enter("1");
    CHECK(driver.editor.battle().character("maud")->record.is_set("wounded"));

    driver.editor.select({"riders"});
    driver.command("what-happened");
    press(driver.sheet, "event-jeer");
    driver.choose_from("target", "Lances");
    driver.enter();
    CHECK(driver.unit("lances").record.is_set("pinned"));
}

TEST_CASE("A turn is played by its phases, with what is owed in each", "[window]") {
    Driver driver(raid());
    driver.command("start-battle");
    CHECK(shown_phase(driver) == "Orders");
    CHECK(reads(driver.sheet, "sheet-title", "Command roll"));
    driver.command("next-phase", {[](QDialog& refusal) { CHECK(shown_button(refusal, "Allow")); }});
    CHECK(driver.editor.battle().stage->phase == "orders");

    for (const char* side : {"red", "blue"}) {
        driver.enter();
        CHECK(side_record(driver, side).number("pips") >= 1);
    }
    driver.enter();
    press(driver.sheet, "order-shoot");
    CHECK(driver.unit("bows").holds("shoot"));
    driver.editor.select({"riders", "kerr", "scouts"});
    press(driver.sheet, "order-advance");
    CHECK(driver.unit("scouts").holds("advance"));

    driver.command("next-phase");
    CHECK(shown_phase(driver) == "Action: Wardens");
    driver.command("next-phase");
    CHECK(shown_phase(driver) == "Action: Reivers");
    driver.command("next-phase");
    CHECK(reads(driver.window, "turn", "Turn 2"));
}

TEST_CASE("The players' view does not show an order before it is revealed", "[window]") {
    Driver driver(raid());
    driver.command("start-battle");
    driver.command("players-view");
    auto& view = part<QWidget>(driver.window, "players_view");
    const QImage players = view.grab().toImage();
    const QImage umpire = driver.table.grab().toImage();
    driver.editor.perform("Order", {{act::GiveOrder{{"bows"}, {"shoot"}}}});
    CHECK(view.grab().toImage() == players);
    CHECK(driver.table.grab().toImage() != umpire);
}

TEST_CASE("Wedges and clouds are chosen like any other formation", "[window]") {
    Driver driver(raid());
    driver.editor.select({"bows"});
    press(driver.window, "formation-wedge");
    CHECK(driver.editor.report().units.front().measurements.rows == std::vector{1, 2, 3});
    press(driver.window, "formation-swarm");
    CHECK(driver.unit("bows").formation == "swarm");
    CHECK(driver.editor.report().units.front().made);
}

TEST_CASE("A game without orders or phases has no commands for them", "[window]") {
    Driver driver(Scene::fantasy_warlord().house_rule("version: 2, sequence: false").unit("u").game());
    driver.command("start-battle");
    CHECK(shown_phase(driver).isEmpty());
    CHECK_FALSE(driver.commands.give_order.isVisible());
    CHECK_FALSE(driver.commands.next_phase.isVisible());
    CHECK_FALSE(driver.commands.what_happened.isEnabled());
}

} // namespace sandtable::support
