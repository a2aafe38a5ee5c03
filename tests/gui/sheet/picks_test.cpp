// Cards, choices and tests in stages on the turn sheet.
#include "gui/driver.hpp"
#include "support/designer.hpp"

#include <QTest>

namespace sandtable::support {
namespace {

void click_card(Driver& driver, const QString& name) {
    QTest::mouseClick(&part<QWidget>(driver.sheet, name), Qt::LeftButton);
}

/// Both sides type their roll for the initiative.
void reach_the_deck(Driver& driver) {
    driver.command("start-battle");
    CHECK(shows(driver.sheet, "won 41.7%"));
    driver.enter("4");
    driver.enter("2");
    REQUIRE(shows(driver.sheet, "5 left"));
}

} // namespace

TEST_CASE("A real card is named by a click, and its unit's shot is typed stage by stage", "[window]") {
    Driver driver(medley().game());
    reach_the_deck(driver);
    click_card(driver, "pick-unit-x");
    CHECK(shows(driver.sheet, "Acting now: Militia"));
    click_card(driver, "pick-volley-b");
    driver.enter("4");
    CHECK(reads(driver.sheet, "dice-x", "Militia: to wound, 4 dice, 3+"));
    driver.enter("1 3 5 6");
    CHECK(reads(driver.sheet, "dice-x", "Musketeers: to save, 3 dice, 5+"));
    driver.enter("1");
    CHECK(driver.unit("b").count == 8);
    CHECK(shows(driver.sheet, "1 success, for a total of 2"));
    CHECK(shows(driver.sheet, "4 left"));
    driver.editor.undo();
    CHECK(reads(driver.sheet, "dice-x", "to save"));
}

TEST_CASE("Enter alone draws, passes and rolls a game of cards to its end", "[window]") {
    Driver driver(medley().game());
    reach_the_deck(driver);
    for (int step = 0; step < 200 && !driver.editor.battle().victory; ++step) {
        driver.enter();
    }
    CHECK(driver.editor.battle().victory);
}

TEST_CASE("In free play a card is drawn from What Happened", "[window]") {
    Driver driver(medley().play("{do: start}").game());
    driver.command("what-happened");
    press(driver.sheet, "draw-units");
    click_card(driver, "pick-unit-a");
    CHECK(logged(driver, "Unit cards: Guards."));
}

} // namespace sandtable::support
