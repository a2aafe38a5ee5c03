#include "gui/driver.hpp"
#include "support/scene.hpp"

#include <QListWidget>
#include <QMenuBar>
#include <QTest>

namespace sandtable::gui {

using namespace support;

TEST_CASE("a preview may remove the selected piece, and Losses the last one") {
    const bool of_unit = GENERATE(false, true);
    Scene scene = Scene::fantasy_warlord();
    if (of_unit) {
        scene.unit("last", "count: 1");
    } else {
        scene.character("last");
    }
    Driver driver(scene.game());
    driver.key(Qt::Key_Tab);
    REQUIRE(driver.editor.selection() == Ids{"last"});

    driver.editor.preview({{act::Lose{"last"}}});
    fire_timers(driver.window);
    CHECK(driver.editor.battle().piece_ids().empty());
    CHECK(driver.editor.selection().empty());
    driver.editor.end_preview();
    CHECK(driver.editor.selection() == Ids{"last"});
    CHECK(reads(driver.window, "inspector-title", "last"));

    driver.command("losses");
    driver.enter();
    CHECK(driver.editor.battle().piece_ids().empty());
    driver.command("undo");
    CHECK(driver.editor.selection().empty());
}

TEST_CASE("a piece that a past turn lacks is selected again in the present") {
    Driver driver(Scene::fantasy_warlord().unit("a").play("{do: start, force: true}, {do: end-turn}").game());
    driver.editor.select({"a"});
    driver.command("duplicate", {[](QDialog& refusal) { press(refusal, "allow"); }});
    const Ids copy = driver.editor.selection();
    REQUIRE(copy != Ids{"a"});
    driver.editor.show_past_turn(0);
    CHECK(driver.editor.selection().empty());
    driver.editor.show_present();
    CHECK(driver.editor.selection() == copy);
}

TEST_CASE("Allow Anyway shows every refusal that it overrules") {
    Driver driver(Scene::fantasy_warlord()
                      .unit("a", "name: Axes, formation: hedgehog")
                      .unit("b", "name: Bills, formation: hedgehog, at: [300, 600]")
                      .play("{do: start, force: true}")
                      .game());
    driver.command("select-all");
    driver.key(Qt::Key_1);
    driver.dialog([&] { driver.key(Qt::Key_Return); },
                  [](QDialog& refusal) {
                      CHECK(reads(refusal, "reasons", "Axes"));
                      CHECK(reads(refusal, "reasons", "Bills"));
                      press(refusal, "allow");
                  });
    CHECK(driver.unit("a").at->position.y == Approx(590));
    CHECK(driver.unit("b").at->position.y == Approx(590));
}

TEST_CASE("the log follows the chosen unit of length") {
    Driver driver(Scene::fantasy_warlord().unit("a").play("{do: start, force: true}").game());
    driver.editor.perform("Move", {{act::Move{{"a"}, {0, -50.8}}}});
    driver.command("review");
    const auto& log = part<QListWidget>(driver.window, "log");
    driver.command("unit-in");
    CHECK(log.item(log.count() - 1)->text().contains("2 in"));
    driver.command("unit-ruleset");
    CHECK(log.item(log.count() - 1)->text().contains(" cm"));
}

TEST_CASE("a right-to-left name is isolated in the window's own sentences") {
    Driver driver(small_battle());
    Unit named = driver.unit("elves");
    named.name = "שומרים";
    driver.editor.perform("Edit", {{act::Put{.units = {named}}}});
    driver.editor.select({"elves"});
    driver.command("about-face");
    CHECK(driver.commands.undo.iconText() ==
          "Undo Face " + (QString(QChar(0x200E)) + QChar(0x2068) + QString("שומרים") + QChar(0x2069)) + " About");
}

TEST_CASE("only pieces of the battle can be selected") {
    Driver driver(small_battle());
    driver.editor.select({"nobody", "maud"});
    CHECK(driver.editor.selection() == Ids{"maud"});
}

TEST_CASE("undo ends a drag from the order of battle") {
    Driver driver(small_battle());
    driver.editor.select({"elves"});
    driver.command("duplicate");
    QWidget& rows = *driver.tree().viewport();
    const QPoint over_table = rows.mapFromGlobal(driver.table.mapToGlobal(driver.pixel({500, 300})));
    hold_mouse(rows, driver.row("Elves 2"), over_table);
    REQUIRE(driver.editor.previewing());
    driver.key(Qt::Key_Z, Qt::ControlModifier);
    move_mouse(rows, over_table + QPoint(9, 9), Qt::LeftButton);
    CHECK_FALSE(driver.editor.previewing());
    QTest::mouseRelease(&rows, Qt::LeftButton, {}, over_table);
    CHECK_FALSE(driver.editor.document().modified());
}

TEST_CASE("every command does something") {
    const Driver driver;
    int commands = 0;
    for (QAction* action : driver.window.actions()) {
        if (const auto* command = dynamic_cast<const MenuAction*>(action)) {
            INFO(command->objectName().toStdString());
            ++commands;
            CHECK(command->is_connected());
        }
    }
    CHECK(commands > 0);
}

} // namespace sandtable::gui
