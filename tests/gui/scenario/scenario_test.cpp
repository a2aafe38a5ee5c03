#include "gui/driver.hpp"
#include "gui/scenario/scenario_panel.hpp"
#include "gui/widgets/fields.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/scenarios.hpp"

#include <QCheckBox>
#include <QListWidget>
#include <QSpinBox>
#include <QTest>

namespace sandtable::gui {

using namespace support;

namespace {

Game two_small_armies(const std::string& scenario = {}) {
    return scenario_scene(scenario)
        .unit("foot", "name: '<b>Foot', at: [400, 620]")
        .unit("horse", scenario.empty() ? "at: [900, 1000]" : "at: null")
        .unit("foe", "side: blue, at: [1400, 200, 180]")
        .game();
}

} // namespace

TEST_CASE("a whole scenario is set in its panel and on the table, and ends the battle", "[scenario]") {
    Driver driver(two_small_armies());
    driver.command("scenario");
    const ScenarioPanel& panel = *driver.window.panels().scenario;
    const auto scenario = [&]() -> const Scenario& { return driver.editor.battle().scenario; };
    part<QSpinBox>(panel, "scenario-turns").setValue(1);
    CHECK(reads(panel, "scenario-end", "The battle lasts 1 turn."));

    QTest::mouseDClick(&driver.table, Qt::LeftButton, {}, driver.pixel({900, 600}));
    driver.drag({900, 600}, {400, 600});
    REQUIRE(scenario().objectives.size() == 1);
    CHECK(norm(scenario().objectives.front().at - Vec{400, 600}) < 13);

    driver.drag({1200, 100}, {1500, 300});
    driver.drag({1500, 300}, {1600, 400});
    REQUIRE(scenario().zones.size() == 1);
    CHECK(norm(scenario().zones.front().area.high - Vec{1600, 400}) < 13);
    press(panel, "remove-zone-1");
    CHECK(scenario().zones.empty());

    driver.dialog([&] { press(panel, "add-goal"); },
                  [](QDialog& dialog) {
                      type_into(dialog, "points", "3");
                      CHECK(reads(dialog, "complaint", "3 points to either side for each objective held at the end."));
                      confirm(dialog);
                  });
    driver.dialog([&] { press(panel, "add-arrival"); },
                  [](QDialog& dialog) {
                      confirm(dialog);
                      CHECK(reads(dialog, "complaint", "Tick at least one"));
                      part<QListWidget>(dialog, "pieces").item(1)->setCheckState(Qt::Checked);
                      confirm(dialog);
                  });
    CHECK(scenario().arrivals == std::vector<Arrival>{{{"horse"}, 2, "own-edge"}});
    CHECK_FALSE(driver.unit("horse").on_table());
    driver.command("undo");
    CHECK(driver.unit("horse").on_table());
    CHECK(scenario().arrivals.empty());

    driver.command("start-battle");
    CHECK(eventually([&] { return shows(driver.window, "score 3"); }));
    driver.command("end-turn");
    CHECK(driver.editor.battle().victory == Victory{1, "red"});
}

TEST_CASE("opening a victory condition and confirming it changes nothing", "[scenario]") {
    const std::string goal = GENERATE(as<std::string>(), "for: breaking, share: 30, wins_at: 1, side: blue",
                                      "for: leaving, place: east-edge, points: 2, wins_at: 3",
                                      "for: units-in, place: own-half, points: -0.5, each_turn: true");
    Driver driver(two_small_armies("goals: [{" + goal + "}]"));
    const Scenario before = driver.editor.battle().scenario;
    driver.command("scenario");
    driver.dialog([&] { QTest::mouseClick(&part<QWidget>(driver.window, "goal-1"), Qt::LeftButton); }, confirm);
    CHECK(driver.editor.battle().scenario == before);
}

TEST_CASE("Escape leaves the scenario's panel and gives the table back to the pieces", "[scenario]") {
    Driver driver(two_small_armies());
    driver.command("scenario");
    driver.key(Qt::Key_Escape);
    CHECK_FALSE(driver.window.panels().scenario->isVisible());
    driver.click({400, 650});
    CHECK(driver.editor.selection() == Ids{"foot"});
}

TEST_CASE("the turn sheet proposes a place for reinforcements, which can be altered or put off", "[scenario]") {
    Driver driver(two_small_armies("arrivals: [{pieces: [horse], turn: 1, by: own-edge}]"));
    driver.command("start-battle");
    REQUIRE(reads(driver.sheet, "sheet-title", "Reinforcements"));
    REQUIRE_FALSE(driver.unit("horse").on_table());
    SECTION("as proposed") {
        driver.sheet.press_enter();
        CHECK(driver.unit("horse").at == Pose{{900, 1120}, 0});
    }
    SECTION("at the legal place nearest to a click") {
        press(driver.sheet, "choose-place-horse");
        driver.click({300, 900});
        CHECK(norm(driver.unit("horse").at.value().position - Vec{300, 1120}) < 6);
    }
    SECTION("in the next turn") {
        press(driver.sheet, "wait-horse");
        CHECK_FALSE(reads(driver.sheet, "sheet-title", "Reinforcements"));
        driver.command("end-turn");
        CHECK(reads(driver.sheet, "sheet-title", "Reinforcements"));
    }
}

} // namespace sandtable::gui
