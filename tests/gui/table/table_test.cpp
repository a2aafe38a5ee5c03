#include "gui/commands/file_commands.hpp"
#include "gui/driver.hpp"
#include "gui/table/table_picture.hpp"
#include "gui/widgets/number_edit.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QTest>
#include <QToolButton>

namespace sandtable::gui {

using namespace support;

namespace {

double gap_between(const Driver& driver, std::size_t a, std::size_t b) {
    return shortest_line(driver.editor.report().units[a].footprint, driver.editor.report().units[b].footprint)
        ->length();
}

/// Where a handle stands off from a point of a unit that faces the top.
QPoint handle_near(const Driver& driver, Vec point, QPoint offset) {
    return driver.pixel(point) + offset;
}

} // namespace

TEST_CASE("dragging a unit out of its brigade shows the finding at once, and undo takes it away") {
    Driver driver(small_battle());
    const auto& findings = part<QWidget>(driver.window, "findings");
    REQUIRE(driver.verdict() == "Legal");
    driver.click({320, 420});
    const QImage before = driver.table.grab().toImage();

    hold_mouse(driver.table, driver.pixel({320, 420}), driver.pixel({420, 420}));
    CHECK(driver.verdict() == "2 problems");
    fire_timers(driver.window);
    CHECK(shows(findings, "Archers are 1"));
    CHECK(shows(findings, "cm from the nearest unit of Maud's brigade; the limit is 5 cm."));
    CHECK_FALSE(driver.editor.document().modified());
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, driver.pixel({420, 420}));
    CHECK(driver.codes() == Ids{"brigade-gap", "brigade-gap"});
    CHECK(driver.commands.undo.text() == "&Undo Move Archers");

    driver.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(driver.verdict() == "Legal");
    CHECK(findings.isHidden());
    CHECK(driver.table.grab().toImage() == before);
}

TEST_CASE("Escape gives up a drag") {
    Driver driver(small_battle());
    hold_mouse(driver.table, driver.pixel({320, 420}), driver.pixel({420, 420}));
    driver.key(Qt::Key_Escape);
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, driver.pixel({420, 420}));
    CHECK(driver.unit("archers").at == Pose{{320, 400}, 0});
    CHECK_FALSE(driver.editor.document().history().can_undo());
}

TEST_CASE("a drag snaps, unless Ctrl is down, and redo lands where it snapped") {
    Driver driver(small_battle());
    SECTION("flush with a flank") {
        driver.drag({320, 420}, {303, 423});
        CHECK(driver.unit("archers").at == Pose{{300, 400}, 0});
        driver.key(Qt::Key_Z, Qt::ControlModifier);
        driver.key(Qt::Key_Y, Qt::ControlModifier);
        CHECK(driver.unit("archers").at == Pose{{300, 400}, 0});
    }
    SECTION("to base contact") {
        driver.drag({320, 420}, {420, 143});
        CHECK(gap_between(driver, 1, 3) == Approx(0).margin(1e-6));
        CHECK_FALSE(has(driver.codes(), "overlap"));
    }
    SECTION("to the greatest legal brigade distance") {
        driver.drag({320, 420}, {353, 420});
        CHECK(gap_between(driver, 0, 1) == Approx(50));
        CHECK(driver.verdict() == "Legal");
    }
    SECTION("not at all") {
        driver.drag({320, 420}, {354, 420}, Qt::ControlModifier);
        CHECK(gap_between(driver, 0, 1) == Approx(54).margin(1.5));
    }
}

TEST_CASE("a unit turned 37.5 degrees is picked by its bases, snaps by its corner and reloads exactly") {
    Driver driver(small_battle());
    driver.click({450, 110});
    auto& facing = part<NumberEdit>(driver.window, "facing");
    type_into(facing, "37,5");
    driver.key(Qt::Key_Return);
    REQUIRE(driver.unit("orcs").at->facing == 37.5);
    const Footprint orcs = driver.editor.report().units[3].footprint;
    CHECK(driver.table.piece_at(driver.pixel(orcs.hull().centre)) == "orcs");
    CHECK(driver.table.piece_at(driver.pixel({orcs.bounds().high.x - 15, orcs.bounds().low.y + 15})).empty());

    const Vec corner = orcs.hull().corners()[1];
    const Pose near{corner + right_of(37.5) * 80, 35};
    REQUIRE(driver.editor.perform("Place", {{act::Place{"elves", near}}}));
    const Box elves = driver.editor.report().units[2].body();
    driver.drag(elves.centre, elves.centre + (corner - elves.corners()[0]) + Vec{2, 1});
    CHECK(driver.unit("elves").at->facing == Approx(37.5));
    CHECK(norm(driver.editor.report().units[2].body().corners()[0] - corner) < 1e-6);

    const Battle saved = driver.editor.battle();
    driver.key(Qt::Key_S, Qt::ControlModifier);
    REQUIRE(driver.window.files().open(driver.folder.filePath("test.battle.json")));
    CHECK(driver.editor.battle() == saved);
}

TEST_CASE("the handles wheel, pivot and change the width") {
    Driver driver(small_battle());
    driver.click({700, 440});
    SECTION("the left corner wheels about the right one") {
        const QPoint grip = handle_near(driver, {650, 400}, {-9, -9});
        const Vec pivot{750, 400};
        drag_mouse(driver.table, grip, driver.pixel(turned(driver.table.viewport().to_table(grip), pivot, 45)));
        CHECK(driver.unit("elves").at->facing == 45);
        CHECK(norm(driver.editor.report().units[2].body().corners()[1] - pivot) < 1e-6);
    }
    SECTION("the diamond pivots about the middle") {
        drag_mouse(driver.table, handle_near(driver, {700, 400}, {0, -18}), driver.pixel({600, 440}));
        CHECK(driver.unit("elves").at->facing == 270);
        CHECK(norm(driver.editor.report().units[2].body().centre - Vec{700, 440}) < 1e-6);
    }
    SECTION("a line dragged narrow is a column, and its other flank stays") {
        drag_mouse(driver.table, handle_near(driver, {750, 440}, {9, 0}), handle_near(driver, {710, 440}, {9, 0}));
        CHECK(driver.unit("elves").files == 3);
        CHECK(driver.unit("elves").formation == "column");
        CHECK(driver.editor.report().units[2].footprint.bounds().low.x == Approx(650));
    }
}

TEST_CASE("the inspector changes formation, and says why one is not allowed") {
    Driver driver(small_battle());
    driver.click({700, 440});
    const auto& circle = part<QToolButton>(driver.window, "formation-circle");
    CHECK_FALSE(circle.isEnabled());
    CHECK(circle.toolTip().contains("Elves may not form circle"));
    QTest::mouseClick(&part<QToolButton>(driver.window, "formation-hedgehog"), Qt::LeftButton);
    CHECK(driver.unit("elves").formation == "hedgehog");
}

TEST_CASE("a character dropped on a unit stands in its front rank") {
    Driver driver(small_battle());
    driver.drag({200, 480}, {320, 430});
    CHECK(driver.editor.battle().character("maud")->joined());
    CHECK(driver.editor.report().units[1].control == Control::Direct);
    CHECK(driver.verdict() == "Legal");
}

TEST_CASE("pieces are handled from the keyboard") {
    Driver driver(small_battle());
    driver.key(Qt::Key_Backtab, Qt::ShiftModifier);
    driver.key(Qt::Key_Backtab, Qt::ShiftModifier);
    REQUIRE(driver.editor.selection() == Ids{"orcs"});
    driver.key(Qt::Key_3);
    driver.key(Qt::Key_Right);
    driver.key(Qt::Key_Down, Qt::ShiftModifier);
    CHECK(driver.unit("orcs").at == Pose{{449, 140}, 180});
    driver.key(Qt::Key_E);
    CHECK(driver.unit("orcs").at->facing == 195);
    driver.key(Qt::Key_F);
    CHECK(driver.unit("orcs").at->facing == 15);

    driver.click({200, 420});
    driver.key(Qt::Key_B);
    REQUIRE(driver.editor.selection() == Ids{"spears", "archers", "maud"});
    driver.dialog([&] { driver.key(Qt::Key_A); },
                  [](QWidget& dialog) {
                      type_into(part<NumberEdit>(dialog), "1 1/2\"");
                      QTest::keyClick(&dialog, Qt::Key_Return);
                  });
    CHECK(driver.unit("archers").at->position.y == Approx(400 - 38.1));
    CHECK(driver.editor.battle().character("maud")->at->position.y == Approx(470 - 38.1));
}

TEST_CASE("a box selects, and the selection is aligned and spaced") {
    Driver driver(small_battle());
    driver.drag({700, 440}, {700, 300});
    driver.drag({100, 240}, {850, 450});
    REQUIRE(driver.editor.selection() == Ids{"spears", "archers", "elves"});
    driver.key(Qt::Key_G);
    driver.key(Qt::Key_G, Qt::ShiftModifier);
    CHECK(driver.unit("elves").at->position.y == Approx(400));
    CHECK(gap_between(driver, 0, 1) == Approx(gap_between(driver, 1, 2)));
}

TEST_CASE("drawing terrain ends when the rules lose its type") {
    Driver driver(small_battle());
    emit driver.commands.terrain_menu.aboutToShow();
    part<QAction>(driver.commands.terrain_menu, "draw-wood").trigger();
    const auto bare = io::load_ruleset(SANDTABLE_SOURCE_DIR "/resources/new-game.json");
    REQUIRE(driver.editor.perform("Change the rules", {{act::ChangeRuleset{bare}}}));
    driver.drag({60, 160}, {240, 160});
    CHECK(driver.editor.battle().terrain->empty());
}

TEST_CASE("terrain is drawn, reshaped and locked") {
    Driver driver(small_battle());
    QMenu& menu = driver.commands.terrain_menu;
    emit menu.aboutToShow();
    part<QAction>(menu, "draw-wood").trigger();
    for (const Vec corner : {Vec{60, 160}, {240, 160}, {150, 300}}) {
        driver.click(corner);
    }
    driver.key(Qt::Key_Return);
    REQUIRE(driver.editor.selected_terrain());
    CHECK(driver.editor.selected_terrain()->region.contains({150, 200}));
    driver.drag({150, 300}, {150, 360});
    CHECK(driver.editor.selected_terrain()->region.contains({150, 340}));

    driver.command("lock-terrain");
    const Region locked = driver.editor.selected_terrain()->region;
    driver.drag({150, 200}, {190, 220});
    CHECK(driver.editor.battle().terrain->front().region == locked);
}

TEST_CASE("the table's picture is never left stale by an edit, an undo or a pan") {
    Driver driver(small_battle());
    const auto picture = [&] { return driver.table.grab().toImage(); };
    const QImage first = picture();
    driver.editor.perform("Move", {{act::Move{{"archers"}, {200, 0}}}});
    CHECK(picture() != first);
    driver.editor.document().undo();
    CHECK(picture() == first);
    driver.editor.preview({{act::Move{{"elves"}, {-90, -150}}}});
    CHECK(picture() != first);
    driver.editor.preview({{act::Move{{"elves"}, {-40, -60}}}});
    const QImage dragged = picture();
    const QPointF left = driver.table.viewport().to_screen(Vec{610, 290}) * dragged.devicePixelRatio();
    const QPointF reached = driver.table.viewport().to_screen(Vec{623, 348}) * dragged.devicePixelRatio();
    CHECK(dragged.pixel(left.toPoint()) == first.pixel(left.toPoint()));
    CHECK(dragged.pixel(reached.toPoint()) != first.pixel(reached.toPoint()));
    driver.editor.end_preview();
    driver.table.zoom_by(0.8);
    CHECK(picture() != first);
    driver.table.zoom_to_table();
    CHECK(picture() == first);
}

TEST_CASE("a jump of the view ends a pan or zoom, so that it is painted sharp on any machine") {
    Driver driver(small_battle());
    using Jump = std::function<void(TableView&)>;
    const Jump jump = GENERATE(
        as<Jump>(), &TableView::zoom_to_table, [](TableView& table) { table.zoom_to(Bounds::of({0, 0}, {50, 50})); },
        [](TableView& table) { table.reveal(Bounds::of({0, 0}, {50, 50})); });
    driver.table.zoom_by(4);
    REQUIRE(driver.table.moving());
    jump(driver.table);
    CHECK_FALSE(driver.table.moving());
}

TEST_CASE("a coarse picture stands in only for a slow table, while it moves and nothing changes") {
    const Driver driver(small_battle());
    const Editor& editor = driver.editor;
    const auto zoomed = [&](TablePicture& picture, double factor, bool moving) {
        render::Viewport view = driver.table.viewport();
        view.scale *= factor;
        QImage image(driver.table.size(), QImage::Format_RGB32);
        QPainter painter(&image);
        picture.paint(painter, {editor.ruleset(), editor.battle(), editor.report(), view, {}}, editor, moving);
        painter.end();
        return image;
    };
    TablePicture quick(std::chrono::hours(1));
    TablePicture slow(std::chrono::hours(0));
    REQUIRE(zoomed(slow, 1, false) == zoomed(quick, 1, false));
    CHECK(zoomed(slow, 1.5, true) != zoomed(quick, 1.5, true));
    CHECK(zoomed(slow, 1.5, false) == zoomed(quick, 1.5, true));
    slow.forget_pieces();
    CHECK(zoomed(slow, 1.8, true) == zoomed(quick, 1.8, true));
    CHECK(zoomed(slow, 0.5, true) == zoomed(quick, 0.5, true));
}

TEST_CASE("aligning a brigade leaves its commander behind it, and a duplicate finds free ground") {
    Driver driver(small_battle());
    driver.editor.select({"maud", "spears", "archers"});
    driver.command("align");
    CHECK(driver.verdict() == "Legal");
    driver.editor.select({"spears"});
    driver.command("duplicate");
    CHECK(driver.editor.battle().units.size() == 5);
    CHECK(!has(driver.codes(), "overlap"));
}

TEST_CASE("a 12 ft table in a small window still shows its units and picks them") {
    Driver driver(small_battle());
    Setting setting = driver.editor.battle();
    setting.table = {3657.6, 1828.8};
    driver.editor.perform("Table", {{act::SetUp{setting}}});
    driver.window.resize(900, 600);
    QApplication::processEvents();
    const QImage picture = driver.table.grab().toImage();
    const QPointF middle = driver.table.viewport().to_screen(Vec{668, 440}); // Beside its sign.
    const QColor drawn = picture.pixelColor((middle * picture.devicePixelRatio()).toPoint());
    CHECK(drawn.red() > 2 * drawn.green());
    CHECK(driver.table.piece_at(middle) == "elves");
}

} // namespace sandtable::gui
