#include "gui/driver.hpp"
#include "support/scene.hpp"
#include "support/troops.hpp"

#include <QComboBox>
#include <QLineEdit>

#include <QSlider>
#include <QTest>

namespace sandtable::fixtures {

using namespace support;

namespace {

/// Three units side by side, 40 mm apart, with their commander behind the middle one.
Battle brigade_of(Unit unit) {
    Character leader;
    leader.id = "c1";
    leader.side = "red";
    leader.name = "Maud";
    leader.race = unit.race;
    leader.record.values["cf"] = 3.0;
    leader.at = Pose{{900, 670}, 0};
    std::vector<Unit> units;
    for (const int number : {1, 2, 3}) {
        unit.id = "u" + std::to_string(number);
        unit.name = "Unit " + std::to_string(number);
        unit.brigade = "c1";
        unit.at = Pose{{900 + 140.0 * (number - 2), 600}, 0};
        units.push_back(unit);
    }
    return battle_of(units, {leader});
}

} // namespace

TEST_CASE("Three turns of Fantasy Warlord", "[window]") {
    Battle battle = brigade_of(troops("infantry", "line", 10, 5));
    battle.terrain.edit().push_back({.id = "t", .type = "wood", .region = {{{650, 550}, {790, 550}, {720, 700}}}});
    Driver driver("fantasy-warlord", battle);
    driver.command("start-free-play");
    CHECK(reads(driver.window, "turn", "Turn 1"));

    driver.editor.select({"u1"});
    driver.command("what-happened");
    press(driver.sheet, "event-charge");
    CHECK(part<QPushButton>(driver.sheet, "with-wood").isChecked());
    CHECK(reads(driver.sheet, "outcome", "Unit 1 is disordered"));
    driver.enter();
    CHECK(reads(driver.sheet, "out-of-order", "Unit 1"));
    CHECK_FALSE(driver.sheet.findChild<QWidget*>("may-reform"));
    driver.command("reform");
    CHECK(reads(driver.sheet, "outcome", "can be given from turn 2"));
    driver.command("end-turn");

    CHECK(reads(driver.sheet, "may-reform", "Unit 1"));
    driver.command("reform");
    driver.enter();
    CHECK(driver.unit("u1").record.is_set("disordered"));
    driver.command("end-movement");
    CHECK(!driver.unit("u1").record.is_set("disordered"));

    driver.editor.select({"u3"});
    driver.command("what-happened");
    press(driver.sheet, "event-rout");
    driver.enter("20");
    CHECK(driver.unit("u3").at == Pose{{1040, 800}, 0});
    driver.command("end-movement");
    CHECK(shows(part<QWidget>(driver.sheet, "warnings"), "Unit 3"));
    driver.key(Qt::Key_Escape);
    CHECK(driver.unit("u3").brigade == "c1");
    driver.command("end-turn");
    press(driver.sheet, "anyway");
    CHECK(driver.unit("u3").brigade.empty());

    driver.command("reform");
    driver.dialog([&] { driver.enter(); },
                  [](QDialog& refusal) {
                      QTest::keyClicks(refusal.findChild<QLineEdit*>(), "agreed");
                      press(refusal, "allow");
                  });
    CHECK(logged(driver, "Note: agreed"));
    driver.editor.select({"c1"});
    driver.command("losses");
    driver.enter();
    CHECK(reads(driver.sheet, "order-tests", "Unit 2"));
    driver.command("end-turn");
    CHECK(reads(driver.window, "turn", "Turn 4"));

    driver.command("review");
    auto& replay = part<QSlider>(driver.window, "replay");
    replay.setValue(1);
    CHECK(driver.editor.read_only());
    CHECK(driver.unit("u1").record.is_set("disordered"));
    QTest::keyClick(&replay, Qt::Key_End);
    CHECK(driver.editor.battle() == driver.editor.document().game().battle);
}

TEST_CASE("Three turns of John Company", "[window]") {
    Driver driver("john-company", brigade_of(troops("regular-infantry", "line", 4)));
    driver.command("start-free-play");
    driver.editor.select({"u1"});
    driver.command("losses");
    part<QComboBox>(driver.sheet, "from").setCurrentIndex(1);
    CHECK(shows(driver.sheet, "4 left of 4"));
    driver.enter();
    CHECK(driver.unit("u1").record.is_set("disordered"));
    driver.command("reform");
    driver.enter();
    CHECK(shows(driver.sheet, "Type what the dice come to"));
    driver.enter("8");
    CHECK(shows(driver.sheet, "fails to reform"));
    driver.command("end-turn");

    driver.command("reform");
    driver.choose_from("modifiers", "Resolve");
    driver.enter("9");
    CHECK(!driver.unit("u1").record.is_set("disordered"));
    CHECK(driver.unit("u1").this_turn.move_left == 0.5);
    CHECK(driver.unit("u1").record.number("resolve") == 1);
    driver.command("end-turn");

    driver.editor.select({"u2"});
    driver.command("what-happened");
    press(driver.sheet, "test-" + QString::fromStdString(company().usual_test));
    driver.enter("2");
    CHECK(driver.unit("u2").record.is_set("routing"));
    driver.editor.select({"c1"});
    driver.command("losses");
    driver.enter();
    CHECK(driver.unit("u2").brigade.empty());
    driver.command("end-turn");
    CHECK(reads(driver.window, "turn", "Turn 4"));
}

TEST_CASE("In free play a charge is one key and Enter, and last turn's orders can be repeated", "[window]") {
    Scene scene =
        Scene::fantasy_warlord().unit("a", "move: 200, at: [300, 600]").unit("b", "side: blue, at: [320, 450, 170]");
    Driver driver(scene.unit("c", "move: 100, at: [900, 600]").game());
    driver.command("start-free-play");
    driver.click({300, 610});
    driver.key(Qt::Key_X);
    CHECK(shows(driver.sheet, "Reaches the front of b"));
    driver.enter();
    CHECK(driver.unit("b").opponents == Ids{"a"});

    driver.editor.select({"c"});
    driver.command("give-order");
    press(driver.sheet, "order-wheel");
    type_into(driver.sheet, "degrees", "-30");
    driver.enter();
    driver.choose_from("more-orders", "Then Advance");
    const HeldOrders given = driver.unit("c").orders;
    CHECK_FALSE(logged(driver, "Wheel: 30° left"));
    driver.command("end-movement");
    CHECK(logged(driver, "Wheel: 30° left"));
    driver.command("end-turn");
    CHECK(driver.unit("c").orders.empty());
    driver.command("give-order");
    press(driver.sheet, "repeat-red");
    CHECK(given.size() == 2);
    CHECK(driver.unit("c").orders == given);
}

TEST_CASE("A stand is dragged astray, accepted, and dressed", "[window]") {
    Driver driver("john-company", battle_of({troops("regular-infantry", "line", 8)}));
    driver.editor.select({"u1"});
    driver.command("loose-stands");
    driver.drag({862, 610}, {862, 600});
    REQUIRE(driver.editor.report().errors == 1);
    CHECK(driver.editor.text(driver.editor.report().findings[0].message).contains("third stand from the left"));
    press(driver.window, "let-stand");
    driver.enter();
    CHECK(driver.editor.report().legal());
    driver.command("dress-ranks");
    CHECK(driver.editor.report().findings.empty());
    driver.table.setFocus();
    QTest::keyClick(&driver.window.table(), Qt::Key_Delete);
    CHECK(driver.unit("u1").stands.size() == 7);
}

TEST_CASE("Losses are one key, a number and Enter", "[window]") {
    Driver driver("fantasy-warlord", battle_of({troops("infantry", "line", 10)}));
    driver.editor.select({"u1"});
    driver.key(Qt::Key_K);
    driver.enter("2");
    CHECK(driver.unit("u1").count == 8);
    CHECK_FALSE(driver.sheet.isVisible());
}

TEST_CASE("A pinned measure follows the pieces", "[window]") {
    Driver driver("fantasy-warlord", brigade_of(troops("infantry", "line", 10, 5)));
    driver.command("measure");
    driver.drag({760, 620}, {1040, 620});
    CHECK(reads(driver.window, "status", "18 cm, to the right flank of Unit 1"));
    QTest::keyClick(&driver.window.table(), Qt::Key_Return);
    CHECK(driver.editor.battle().measures == std::vector<PinnedMeasure>{{"u1", "u3"}});
    driver.editor.perform("Move", {{act::Move{{"u3"}, {10.1, 0}}}});
    driver.drag({900, 620}, {1050, 620});
    CHECK(reads(driver.window, "status", "5.01 cm"));
}

TEST_CASE("The players' view does not change when a hidden unit moves", "[window]") {
    Battle battle = brigade_of(troops("infantry", "line", 10, 5));
    battle.units[1].edit().hidden = true;
    Driver driver("fantasy-warlord", battle);
    driver.command("players-view");
    auto& view = part<QWidget>(driver.window, "players_view");
    const QImage before = view.grab().toImage();
    driver.editor.perform("Move", {{act::Move{{"u2"}, {0, -300}}}});
    CHECK(view.grab().toImage() == before);
    driver.editor.perform("Move", {{act::Move{{"u1"}, {0, -300}}}});
    CHECK(view.grab().toImage() != before);
}

} // namespace sandtable::fixtures
