#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/scene.hpp"

#include <QAction>
#include <QComboBox>
#include <QInputDialog>
#include <QListWidget>
#include <QTest>

using namespace sandtable;
using namespace sandtable::support;

namespace {

void answer_with(QDialog& dialog, const QString& text) {
    dynamic_cast<QInputDialog&>(dialog).setTextValue(text);
    dialog.accept();
}

} // namespace

TEST_CASE("A deployment is kept, seen as a ghost and switched back to") {
    Driver driver(Scene::fantasy_warlord().unit("a").game());
    driver.command("plans");
    driver.dialog([&] { press(driver.window, "keep-plan"); },
                  [](QDialog& dialog) { answer_with(dialog, "<b>Centre"); });
    auto& plans = part<QTreeWidget>(driver.window, "plans");
    CHECK(plans.topLevelItem(0)->text(0) == "<b>Centre (on the table)");
    driver.editor.perform({}, {{act::Move{{"a"}, {-400, 0}}}});
    const QRgb bare = driver.table.grab().toImage().pixel(driver.pixel({860, 634}));
    plans.setCurrentItem(plans.topLevelItem(0));
    CHECK(driver.table.grab().toImage().pixel(driver.pixel({860, 634})) != bare);
    press(driver.window, "adopt-plan");
    CHECK(driver.unit("a").at->position.x == 900);
    CHECK(plans.topLevelItemCount() == 2);
}

TEST_CASE("Moves that are tried ahead are never saved, and can be kept as arrows") {
    Driver driver(Scene::fantasy_warlord().unit("a").game());
    driver.command("plans");
    press(driver.window, "trial");
    REQUIRE(driver.editor.perform({}, {{act::Move{{"a"}, {0, -100}}}}));
    CHECK(driver.editor.battle().turn == 1);
    CHECK_FALSE(driver.editor.document().modified());
    driver.editor.document().save(driver.folder.filePath("b.json"));
    CHECK(io::load_battle(driver.folder.filePath("b.json")).battle.turn == 0);
    press(driver.window, "Keep as Arrows");
    CHECK(driver.editor.battle().turn == 0);
    CHECK(driver.unit("a").at->position.y == 600);
    CHECK(driver.editor.battle().sketches == std::vector<Sketch>{{"red", {900, 600}, Vec{900, 500}}});
}

TEST_CASE("Arrows and notes are drawn for the side that the panel shows") {
    Driver driver(Scene::fantasy_warlord().unit("a").game());
    driver.command("plans");
    QTest::keyClick(&part<QComboBox>(driver.window, "planning-side"), Qt::Key_Down);
    press(driver.window, "sketch");
    driver.drag({200, 200}, {500, 400});
    driver.dialog([&] { driver.click({1200, 300}); }, [](QDialog& dialog) { answer_with(dialog, "Ambush"); });
    const std::vector<Sketch>& sketches = driver.editor.battle().sketches;
    REQUIRE(sketches.size() == 2);
    CHECK(std::tuple(sketches[0].side, sketches[0].to.has_value(), sketches[1].text) ==
          std::tuple("blue", true, "Ambush"));
    QTest::keyClick(&driver.table, Qt::Key_Delete);
    CHECK(driver.editor.battle().sketches.size() == 1);
}

TEST_CASE("Terrain is placed by its size, and a straight drag gives an area some width") {
    Driver driver(Scene::fantasy_warlord().game());
    driver.command("terrain-by-size", {[](QDialog& dialog) {
                       type_into(dialog, "width", "30");
                       type_into(dialog, "depth", "20");
                       dialog.accept();
                   }});
    driver.click({600, 600});
    const Bounds patch = driver.editor.battle().terrain->at(0).region.bounds();
    CHECK(std::abs(patch.size().width - 300) + std::abs(patch.size().depth - 200) < 0.5);
    CHECK(norm(patch.centre() - Vec{600, 600}) < 3);

    emit driver.commands.terrain_menu.aboutToShow();
    part<QAction>(driver.commands.terrain_menu, "draw-wood").trigger();
    driver.drag({1000, 300}, {1400, 300});
    CHECK(driver.editor.battle().terrain->at(1).region.bounds().size().depth > 200);

    for (const bool locked : {true, false}) {
        driver.command("lock-terrain");
        CHECK(driver.editor.battle().terrain->at(0).locked == locked);
        CHECK(driver.commands.lock_terrain.isChecked() == locked);
    }
    driver.command("undo");
    CHECK(driver.commands.lock_terrain.isChecked());
}

TEST_CASE("Cut and paste keeps a unit's brigade, and a character dropped on a unit joins it") {
    Driver driver(Scene::fantasy_warlord()
                      .character("maud", "name: Maud, at: null")
                      .unit("a", "brigade: maud")
                      .unit("b", "brigade: maud, at: [1020, 600]")
                      .game());
    driver.editor.select({"a"});
    driver.command("cut");
    driver.command("paste");
    CHECK(driver.editor.battle().units.back()->brigade == "maud");

    QWidget& rows = *driver.tree().viewport();
    drag_mouse(rows, driver.row("Maud"), rows.mapFromGlobal(driver.table.mapToGlobal(driver.pixel({1020, 620}))));
    CHECK(driver.editor.battle().character("maud")->leads == "b");
    CHECK(driver.editor.battle().character("maud")->joined());
}
