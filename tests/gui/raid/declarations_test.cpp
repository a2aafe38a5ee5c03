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
    return std::ranges::any_of(driver.window.panels().inspector->findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

void activate_item(QComboBox& box, const QString& id) {
    REQUIRE(box.findData(id) >= 0);
    box.setCurrentIndex(box.findData(id));
    emit box.activated(box.currentIndex());
}

/// Activates the first of what is owed, and uses the dialog that opens.
void settle_first_owed(Driver& driver, const Driver::DialogUse& use) {
    auto& panel = part<QTreeWidget>(driver.window, "turn_lists");
    QApplication::processEvents();
    REQUIRE(panel.topLevelItem(0)->childCount() > 0);
    panel.setCurrentItem(panel.topLevelItem(0)->child(0));
    driver.dialog(
        [&] {
            QTest::keyClick(&panel, Qt::Key_Return);
            QApplication::processEvents();
        },
        use);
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
    CHECK(inspector_says(driver, "Supply 2 (assumed)"));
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
    CHECK(inspector_says(driver, "It has no pips to spend."));
    part<QSpinBox>(driver.window, "state-blue-pips").setValue(4);
    CHECK(side_record(driver, "blue").number("pips") == 4);

    driver.editor.select({"riders"});
    auto& hits = part<QSpinBox>(driver.window, "state-hits");
    CHECK(hits.value() == 1);
    hits.setValue(3);
    CHECK(inspector_says(driver, "They are spent."));
    CHECK(logged(driver, "hits"));
    driver.command("give-order", {[](QDialog& dialog) {
                       press(dialog, "order-shoot");
                       confirm(dialog);
                   }});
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
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "test:volley");
                       const auto& volley = part<QWidget>(dialog, "test-bows-volley");
                       auto& target = part<QComboBox>(dialog, "target");
                       auto& far = part<QCheckBox>(volley, "modifier-far");
                       CHECK(target.currentText() == "Riders, at 23 cm");
                       CHECK(target.findData("lances") < 0);
                       CHECK_FALSE(far.isChecked());
                       CHECK(reads(volley, "odds", "Hit 87.5% (189 in 216)"));

                       activate_item(target, "scouts");
                       CHECK(far.isChecked());
                       CHECK(reads(volley, "odds", "each die of 5 or more"));
                       type_into(volley, "faces", "4 5 1");
                       CHECK(part<QLineEdit>(volley, "total").text() == "1");
                       far.click();
                       CHECK(part<QLineEdit>(volley, "total").text() == "2");
                       confirm(dialog);
                   }});
    CHECK(driver.unit("scouts").record.number("hits") == 2);

    settle_first_owed(driver, [](QDialog& dialog) {
        const auto& morale = part<QWidget>(dialog, "test-scouts");
        CHECK(morale.isVisible());
        CHECK(part<QCheckBox>(morale, "modifier-hurt").text() == "For each hit (-2, on the table)");
        CHECK(part<QSpinBox>(morale, "level").value() == 3);
        type_into(morale, "faces", "3 7");
        CHECK_FALSE(part<QPushButton>(dialog, "confirm").isEnabled());
        type_into(morale, "faces", "3 4");
        confirm(dialog);
    });
    CHECK(driver.unit("scouts").record.is_set("pinned"));
    CHECK(driver.unit("scouts").record.owes.empty());
}

TEST_CASE("Events and tests happen to characters and sides too", "[window]") {
    Driver driver(raid());
    driver.command("start-free-play");
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "wagons");
                       confirm(dialog);
                   }});
    CHECK(side_record(driver, "red").number("pips") == 3);

    driver.editor.select({"maud"});
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "test:risk");
                       type_into(dialog, "total", "1");
                       confirm(dialog);
                   }});
    CHECK(driver.editor.battle().character("maud")->record.is_set("wounded"));

    driver.editor.select({"riders"});
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "jeer");
                       activate_item(part<QComboBox>(dialog, "target"), "lances");
                       confirm(dialog);
                   }});
    CHECK(driver.unit("lances").record.is_set("pinned"));
}

TEST_CASE("A turn is played by its phases, with what is owed in each", "[window]") {
    Driver driver(raid());
    driver.command("start-battle");
    CHECK(shown_phase(driver) == "Orders");
    CHECK(
        eventually([&] { return lists(driver, "Owed: Command roll (2)") && lists(driver, "Owed: Give orders (1)"); }));
    driver.command("next-phase", {[](QDialog& refusal) { CHECK(shown_button(refusal, "Allow")); }});
    CHECK(driver.editor.battle().stage->phase == "orders");

    for (const char* side : {"red", "blue"}) {
        settle_first_owed(driver, [](QDialog& dialog) {
            CHECK(reads(dialog, "odds", "6: 16.7% (1 in 6)"));
            press(dialog, "roll");
            confirm(dialog);
        });
        CHECK(side_record(driver, side).number("pips") >= 1);
    }
    settle_first_owed(driver, [](QDialog& dialog) {
        press(dialog, "order-shoot");
        confirm(dialog);
    });
    CHECK(driver.unit("bows").holds("shoot"));
    driver.editor.select({"riders", "kerr", "scouts"});
    driver.command("give-order", {[](QDialog& dialog) {
                       press(dialog, "order-advance");
                       confirm(dialog);
                   }});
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
    CHECK(part<QWidget>(driver.window, "phase_strip").isHidden());
    CHECK_FALSE(driver.commands.give_order.isVisible());
    CHECK_FALSE(driver.commands.next_phase.isVisible());
    CHECK_FALSE(driver.commands.what_happened.isEnabled());
}

} // namespace sandtable::support
