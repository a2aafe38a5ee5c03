#include "gui/driver.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/scene.hpp"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

namespace sandtable::gui {

using namespace support;

namespace {

Game advance_to_contact(const std::string& keys = "move: 200") {
    return Scene::fantasy_warlord()
        .unit("a", keys)
        .unit("foe", "side: blue, at: [900, 450, 190]")
        .play("{do: start}")
        .game();
}

bool inspector_says(const Driver& driver, const QString& words) {
    return shows(part<QWidget>(driver.window, "inspector"), words);
}

} // namespace

TEST_CASE("a drag stops at the allowance and says why, and with Shift it goes past and is not called legal") {
    Driver driver(advance_to_contact());
    hold_mouse(driver.table, driver.pixel({900, 620}), driver.pixel({1300, 620}));
    CHECK(within(std::abs(driver.editor.battle().units[0]->at->position.x - 1100), 0));
    CHECK(reads(driver.window, "status", "their allowance is 20 cm"));
    CHECK(driver.verdict() == "Legal");
    move_mouse(driver.table, driver.pixel({1310, 620}), Qt::LeftButton, Qt::ShiftModifier);
    CHECK(driver.editor.battle().units[0]->at->position.x > 1290);
    CHECK(reads(driver.window, "verdict", "Not allowed"));
    move_mouse(driver.table, driver.pixel({1300, 620}), Qt::LeftButton);
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, driver.pixel({1300, 620}));
    CHECK(within(std::abs(driver.unit("a").this_turn.spent() - 200), 0));
}

TEST_CASE("dragging into an enemy lines the two up, and the inspector says who fights") {
    Driver driver(advance_to_contact());
    driver.click({900, 620});
    driver.key(Qt::Key_I);
    CHECK(inspector_says(driver, "foe: 14.1 cm, front, can reach"));
    driver.drag({900, 620}, {900, 400});
    CHECK(within(std::abs(driver.unit("a").at->facing - 10), 0));
    CHECK(inspector_says(driver, "In contact with foe to its front: 5 fight against 5"));
}

TEST_CASE("the legs of one drag are one step") {
    Driver driver(advance_to_contact());
    hold_mouse(driver.table, driver.pixel({900, 620}), driver.pixel({900, 570}));
    driver.key(Qt::Key_E);
    move_mouse(driver.table, driver.pixel({950, 570}), Qt::LeftButton);
    driver.key(Qt::Key_Tab);
    driver.key(Qt::Key_Q);
    QTest::mouseRelease(&driver.table, Qt::LeftButton, {}, driver.pixel({950, 570}));
    CHECK(logged(driver, "wheel right 15"));
    CHECK(logged(driver, "wheel left 15"));
    CHECK(driver.unit("a").this_turn.distance > 150);
    driver.command("undo");
    CHECK(driver.unit("a").at == Pose{{900, 600}, 0});
}

TEST_CASE("a typed number is one advance, and the Enter after it opens nothing") {
    Driver driver(advance_to_contact());
    driver.click({900, 620});
    driver.dialogs([&] { QTest::keyClicks(&driver.table, "12.5\r"); }, {});
    CHECK(driver.unit("a").at == Pose{{900, 475}, 0});
    QTest::keyClicks(&driver.table, "9");
    CHECK(reads(driver.window, "verdict", "Not allowed"));
    driver.key(Qt::Key_Escape);
    CHECK_FALSE(driver.editor.previewing());
    CHECK(driver.editor.selection() == Ids{"a"});
}

TEST_CASE("the verdict is not plain green while a unit is outside its zone") {
    const Driver driver(Scene::fantasy_warlord()
                            .unit("a")
                            .with("sides: [{id: red, zone: {x: 0, y: 900, width: 1800, depth: 300}}]")
                            .game());
    CHECK(reads(driver.window, "verdict", "1 outside the zone"));
    CHECK_FALSE(reads(driver.window, "verdict", "✓"));
}

} // namespace sandtable::gui
