#include "desk.hpp"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QTest>
#include <QToolButton>

namespace sandtable::gui {
namespace {

double gap_between(const Desk& desk, std::size_t a, std::size_t b) {
    return shortest_line(desk.editor.report().units[a].footprint, desk.editor.report().units[b].footprint)->length();
}

/// Where a handle stands off from a point of a unit that faces the top.
QPoint handle_near(const Desk& desk, Vec point, QPoint offset) {
    return desk.pixel(point) + offset;
}

} // namespace

TEST_CASE("dragging a unit out of its brigade shows the finding at once, and undo takes it away") {
    Desk desk;
    const auto& findings = Desk::part<QListWidget>(desk.window, "findings");
    REQUIRE(desk.verdict() == "Legal");
    desk.click({320, 420});
    const QImage before = desk.table.grab().toImage();

    Desk::hold(desk.table, desk.pixel({320, 420}), desk.pixel({420, 420}));
    CHECK(desk.verdict() == "2 problems");
    CHECK(findings.item(1)->text().startsWith("Archers are 1"));
    CHECK(findings.item(1)->text().endsWith("cm from the nearest unit of Maud's brigade; the limit is 5 cm."));
    CHECK_FALSE(desk.editor.document().modified());
    QTest::mouseRelease(&desk.table, Qt::LeftButton, {}, desk.pixel({420, 420}));
    CHECK(desk.codes() == Ids{"brigade-gap", "brigade-gap"});
    CHECK(desk.window.command("undo").text() == "&Undo Move Archers");

    desk.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.verdict() == "Legal");
    CHECK(findings.item(0)->text() == "Nothing is wrong.");
    CHECK(desk.table.grab().toImage() == before);
}

TEST_CASE("Escape gives up a drag") {
    Desk desk;
    Desk::hold(desk.table, desk.pixel({320, 420}), desk.pixel({420, 420}));
    desk.key(Qt::Key_Escape);
    QTest::mouseRelease(&desk.table, Qt::LeftButton, {}, desk.pixel({420, 420}));
    CHECK(desk.unit("archers").at == Pose{{320, 400}, 0});
    CHECK_FALSE(desk.editor.document().history().can_undo());
}

TEST_CASE("a drag snaps, unless Ctrl is down, and redo lands where it snapped") {
    Desk desk;
    SECTION("flush with a flank") {
        desk.drag({320, 420}, {303, 423});
        CHECK(desk.unit("archers").at == Pose{{300, 400}, 0});
        desk.key(Qt::Key_Z, Qt::ControlModifier);
        desk.key(Qt::Key_Y, Qt::ControlModifier);
        CHECK(desk.unit("archers").at == Pose{{300, 400}, 0});
    }
    SECTION("to base contact") {
        desk.drag({320, 420}, {420, 143});
        CHECK(gap_between(desk, 1, 3) == Approx(0).margin(1e-6));
        CHECK_FALSE(has(desk.codes(), "overlap"));
    }
    SECTION("to the greatest legal brigade distance") {
        desk.drag({320, 420}, {353, 420});
        CHECK(gap_between(desk, 0, 1) == Approx(50));
        CHECK(desk.verdict() == "Legal");
    }
    SECTION("not at all") {
        desk.drag({320, 420}, {354, 420}, Qt::ControlModifier);
        CHECK(gap_between(desk, 0, 1) == Approx(54).margin(1.5));
    }
}

TEST_CASE("a unit turned 37.5 degrees is picked by its bases, snaps by its corner and reloads exactly") {
    Desk desk;
    desk.click({450, 110});
    auto& facing = Desk::part<NumberEdit>(desk.window, "facing");
    Desk::type(facing, "37,5");
    desk.key(Qt::Key_Return);
    REQUIRE(desk.unit("orcs").at->facing == 37.5);
    const Footprint orcs = desk.editor.report().units[3].footprint;
    CHECK(desk.table.piece_at(desk.pixel(orcs.hull().centre)) == "orcs");
    CHECK(desk.table.piece_at(desk.pixel({orcs.bounds().high.x - 15, orcs.bounds().low.y + 15})).empty());

    const Vec corner = orcs.hull().corners()[1];
    const Pose near{corner + right_of(37.5) * 80, 35};
    REQUIRE(desk.editor.perform("Place", {{act::Place{"elves", near}}}));
    const Box elves = desk.editor.report().units[2].body();
    desk.drag(elves.centre, elves.centre + (corner - elves.corners()[0]) + Vec{2, 1});
    CHECK(desk.unit("elves").at->facing == Approx(37.5));
    CHECK(norm(desk.editor.report().units[2].body().corners()[0] - corner) < 1e-6);

    const Battle saved = desk.editor.battle();
    desk.key(Qt::Key_S, Qt::ControlModifier);
    REQUIRE(desk.window.files().open(desk.folder.filePath("desk.battle.json")));
    CHECK(desk.editor.battle() == saved);
}

TEST_CASE("the handles wheel, pivot and change the width") {
    Desk desk;
    desk.click({700, 440});
    SECTION("the left corner wheels about the right one") {
        const QPoint grip = handle_near(desk, {650, 400}, {-9, -9});
        const Vec pivot{750, 400};
        Desk::drag(desk.table, grip, desk.pixel(turned(desk.table.viewport().to_table(grip), pivot, 45)));
        CHECK(desk.unit("elves").at->facing == 45);
        CHECK(norm(desk.editor.report().units[2].body().corners()[1] - pivot) < 1e-6);
    }
    SECTION("the diamond pivots about the middle") {
        Desk::drag(desk.table, handle_near(desk, {700, 400}, {0, -18}), desk.pixel({600, 440}));
        CHECK(desk.unit("elves").at->facing == 270);
        CHECK(norm(desk.editor.report().units[2].body().centre - Vec{700, 440}) < 1e-6);
    }
    SECTION("a line dragged narrow is a column, and its other flank stays") {
        Desk::drag(desk.table, handle_near(desk, {750, 440}, {9, 0}), handle_near(desk, {710, 440}, {9, 0}));
        CHECK(desk.unit("elves").files == 3);
        CHECK(desk.unit("elves").formation == "column");
        CHECK(desk.editor.report().units[2].footprint.bounds().low.x == Approx(650));
    }
}

TEST_CASE("the inspector changes formation, and says why one is not allowed") {
    Desk desk;
    desk.click({700, 440});
    const auto& circle = Desk::part<QToolButton>(desk.window, "formation-circle");
    CHECK_FALSE(circle.isEnabled());
    CHECK(circle.toolTip().contains("Elves may not form circle"));
    QTest::mouseClick(&Desk::part<QToolButton>(desk.window, "formation-hedgehog"), Qt::LeftButton);
    CHECK(desk.unit("elves").formation == "hedgehog");
}

TEST_CASE("a character dropped on a unit stands in its front rank") {
    Desk desk;
    desk.drag({200, 480}, {320, 430});
    CHECK(desk.editor.battle().character("maud")->joined());
    CHECK(desk.editor.report().units[1].control == Control::Direct);
    CHECK(desk.verdict() == "Legal");
}

TEST_CASE("pieces are handled from the keyboard") {
    Desk desk;
    desk.key(Qt::Key_Backtab, Qt::ShiftModifier);
    desk.key(Qt::Key_Backtab, Qt::ShiftModifier);
    REQUIRE(desk.editor.selection() == Ids{"orcs"});
    desk.key(Qt::Key_3);
    desk.key(Qt::Key_Right);
    desk.key(Qt::Key_Down, Qt::ShiftModifier);
    CHECK(desk.unit("orcs").at == Pose{{449, 140}, 180});
    desk.key(Qt::Key_E);
    CHECK(desk.unit("orcs").at->facing == 195);
    desk.key(Qt::Key_F);
    CHECK(desk.unit("orcs").at->facing == 15);

    desk.click({200, 420});
    desk.key(Qt::Key_B);
    REQUIRE(desk.editor.selection() == Ids{"spears", "archers", "maud"});
    desk.dialog([&] { desk.key(Qt::Key_A); },
                [](QWidget& dialog) {
                    Desk::type(Desk::part<NumberEdit>(dialog), "1 1/2\"");
                    QTest::keyClick(&dialog, Qt::Key_Return);
                });
    CHECK(desk.unit("archers").at->position.y == Approx(400 - 38.1));
    CHECK(desk.editor.battle().character("maud")->at->position.y == Approx(470 - 38.1));
}

TEST_CASE("a box selects, and the selection is aligned and spaced") {
    Desk desk;
    desk.drag({700, 440}, {700, 300});
    desk.drag({100, 240}, {850, 450});
    REQUIRE(desk.editor.selection() == Ids{"spears", "archers", "elves"});
    desk.key(Qt::Key_G);
    desk.key(Qt::Key_G, Qt::ShiftModifier);
    CHECK(desk.unit("elves").at->position.y == Approx(400));
    CHECK(gap_between(desk, 0, 1) == Approx(gap_between(desk, 1, 2)));
}

TEST_CASE("terrain is drawn, reshaped and locked") {
    Desk desk;
    auto& menu = Desk::part<QMenu>(desk.window, "draw-terrain");
    emit menu.aboutToShow();
    Desk::part<QAction>(menu, "draw-wood").trigger();
    for (const Vec corner : {Vec{60, 160}, {240, 160}, {150, 300}}) {
        desk.click(corner);
    }
    desk.key(Qt::Key_Return);
    REQUIRE(desk.editor.selected_terrain());
    CHECK(desk.editor.selected_terrain()->region.contains({150, 200}));
    desk.drag({150, 300}, {150, 360});
    CHECK(desk.editor.selected_terrain()->region.contains({150, 340}));

    desk.window.command("lock-terrain").trigger();
    const Region locked = desk.editor.selected_terrain()->region;
    desk.drag({150, 200}, {190, 220});
    CHECK(desk.editor.battle().terrain->front().region == locked);
}

TEST_CASE("the table's picture is never left stale by an edit, an undo or a pan") {
    Desk desk;
    const auto picture = [&] { return desk.table.grab().toImage(); };
    const QImage first = picture();
    desk.editor.perform("Move", {{act::Move{{"archers"}, {200, 0}}}});
    CHECK(picture() != first);
    desk.editor.document().undo();
    CHECK(picture() == first);
    desk.editor.preview({{act::Move{{"elves"}, {-90, -150}}}});
    CHECK(picture() != first);
    desk.editor.preview({{act::Move{{"elves"}, {-40, -60}}}});
    const QImage dragged = picture();
    const QPointF left = desk.table.viewport().to_screen(Vec{610, 290}) * dragged.devicePixelRatio();
    const QPointF reached = desk.table.viewport().to_screen(Vec{623, 348}) * dragged.devicePixelRatio();
    CHECK(dragged.pixel(left.toPoint()) == first.pixel(left.toPoint()));
    CHECK(dragged.pixel(reached.toPoint()) != first.pixel(reached.toPoint()));
    desk.editor.end_preview();
    desk.table.zoom_by(0.8);
    CHECK(picture() != first);
    desk.table.zoom_to_table();
    CHECK(picture() == first);
}

TEST_CASE("a jump of the view ends a pan or zoom, so that it is painted sharp on any machine") {
    Desk desk;
    using Jump = std::function<void(TableView&)>;
    const Jump jump = GENERATE(
        as<Jump>(), &TableView::zoom_to_table, [](TableView& table) { table.zoom_to(Bounds::of({0, 0}, {50, 50})); },
        [](TableView& table) { table.reveal(Bounds::of({0, 0}, {50, 50})); });
    desk.table.zoom_by(4);
    REQUIRE(desk.table.moving());
    jump(desk.table);
    CHECK_FALSE(desk.table.moving());
}

TEST_CASE("a coarse picture stands in only for a slow table, while it moves and nothing changes") {
    const Desk desk;
    const Editor& editor = desk.editor;
    const auto zoomed = [&](TablePicture& picture, double factor, bool moving) {
        render::Viewport view = desk.table.viewport();
        view.scale *= factor;
        QImage image(desk.table.size(), QImage::Format_RGB32);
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
    Desk desk;
    desk.editor.select({"maud", "spears", "archers"});
    desk.window.command("align").trigger();
    CHECK(desk.verdict() == "Legal");
    desk.editor.select({"spears"});
    desk.window.command("duplicate").trigger();
    CHECK(desk.editor.battle().units.size() == 5);
    CHECK(!has(desk.codes(), "overlap"));
}

TEST_CASE("a 12 ft table in a small window still shows its units and picks them") {
    Desk desk;
    Setting setting = desk.editor.battle();
    setting.table = {3657.6, 1828.8};
    desk.editor.perform("Table", {{act::SetUp{setting}}});
    desk.window.resize(900, 600);
    QApplication::processEvents();
    const QImage picture = desk.table.grab().toImage();
    const QPointF middle = desk.table.viewport().to_screen(Vec{700, 440});
    const QColor drawn = picture.pixelColor((middle * picture.devicePixelRatio()).toPoint());
    CHECK(drawn.red() > 2 * drawn.green());
    CHECK(desk.table.piece_at(middle) == "elves");
}

} // namespace sandtable::gui
