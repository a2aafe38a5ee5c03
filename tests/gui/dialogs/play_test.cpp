#include "gui/driver.hpp"
#include "support/troops.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

#include <QMessageBox>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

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
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "charge");
                       CHECK(part<QCheckBox>(dialog, "with-wood").isChecked());
                       CHECK(reads(dialog, "outcome", "Unit 1 are disordered"));
                       confirm(dialog);
                   }});
    CHECK(lists(driver, "Disordered (1)"));
    CHECK(lists(driver, "May reform (0)"));
    driver.command("reform", {[](QDialog& dialog) { CHECK(reads(dialog, "outcome", "can be given from turn 2")); }});
    driver.command("end-turn");

    CHECK(lists(driver, "May reform (1)"));
    driver.command("reform", {confirm});
    CHECK(driver.unit("u1").record.is_set("disordered"));
    driver.command("end-movement");
    CHECK(!driver.unit("u1").record.is_set("disordered"));
    driver.editor.select({"u3"});
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "rout");
                       type_into(dialog, "distance", "20");
                       confirm(dialog);
                   }});
    CHECK(driver.unit("u3").at == Pose{{1040, 800}, 0});
    CHECK(driver.window.findChild<QWidget*>("notice-compulsory"));
    driver.command("end-movement", {[](QDialog& dialog) {
                       CHECK(dynamic_cast<QMessageBox&>(dialog).text().contains("Unit 3"));
                       press(dialog, "back");
                   }});
    CHECK(driver.unit("u3").brigade == "c1");
    driver.command("end-turn", {confirm});
    CHECK(driver.unit("u3").brigade.empty());

    driver.command("reform", {confirm, [](QDialog& refusal) {
                                  QTest::keyClicks(refusal.findChild<QLineEdit*>(), "agreed");
                                  press(refusal, "allow");
                              }});
    CHECK(logged(driver, "Note: agreed"));
    driver.editor.select({"c1"});
    driver.command("losses", {confirm});
    CHECK(lists(driver, "Must take an order test (2)"));
    driver.command("end-turn");
    CHECK(reads(driver.window, "turn", "Turn 4"));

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
    driver.command("losses", {[](QDialog& dialog) {
                       part<QComboBox>(dialog, "from").setCurrentIndex(1);
                       CHECK(reads(dialog, "strength", "3 after this, of 4"));
                       confirm(dialog);
                   }});
    CHECK(driver.unit("u1").record.is_set("disordered"));
    driver.command("reform", {[](QDialog& dialog) {
                       CHECK(!part<QPushButton>(dialog, "confirm").isEnabled());
                       type_into(dialog, "total", "8");
                       CHECK(reads(dialog, "outcome", "fail to reform"));
                       confirm(dialog);
                   }});
    driver.command("end-turn");

    driver.command("reform", {[](QDialog& dialog) {
                       part<QSpinBox>(dialog, "level").setValue(3);
                       type_into(dialog, "dice", "2d6");
                       CHECK(reads(dialog, "odds", "58.3% (21 in 36)"));
                       press(dialog, "roll");
                       CHECK(part<QLineEdit>(dialog, "total").text().toInt() >= 5);
                       type_into(dialog, "faces", "3 4");
                       confirm(dialog);
                   }});
    CHECK(!driver.unit("u1").record.is_set("disordered"));
    CHECK(driver.unit("u1").this_turn.move_left == 0.5);
    CHECK(driver.unit("u1").record.number("resolve") == 3);
    CHECK(logged(driver, "(dice 3, 4)"));
    driver.command("end-turn");

    driver.editor.select({"u2"});
    driver.command("what-happened", {[](QDialog& dialog) {
                       pick_row(dialog, "happenings", "test:" + QString::fromStdString(company().usual_test));
                       type_into(dialog, "total", "2");
                       confirm(dialog);
                   }});
    CHECK(driver.unit("u2").record.is_set("routing"));
    driver.editor.select({"c1"});
    driver.command("losses", {confirm});
    CHECK(driver.unit("u2").brigade.empty());
    driver.command("end-turn");
    CHECK(reads(driver.window, "turn", "Turn 4"));
}

TEST_CASE("A stand is dragged astray, accepted, and dressed", "[window]") {
    Driver driver("john-company", battle_of({troops("regular-infantry", "line", 8)}));
    driver.editor.select({"u1"});
    driver.command("loose-stands");
    driver.drag({862, 610}, {862, 600});
    REQUIRE(driver.editor.report().errors == 1);
    CHECK(driver.editor.text(driver.editor.report().findings[0].message).contains("third stand from the left"));
    driver.command("accept-finding", {confirm});
    CHECK(driver.editor.report().legal());
    driver.command("dress-ranks");
    CHECK(driver.editor.report().findings.empty());
    QTest::keyClick(&driver.window.table(), Qt::Key_Delete);
    CHECK(driver.unit("u1").stands.size() == 7);
}

TEST_CASE("Enter in a field confirms the umpire's dialog", "[window]") {
    Driver driver("fantasy-warlord", battle_of({troops("infantry", "line", 10)}));
    driver.editor.select({"u1"});
    driver.command("losses", {[](QDialog& dialog) {
                       REQUIRE(dialog.focusWidget());
                       QTest::keyClick(dialog.focusWidget(), Qt::Key_Up);
                       QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
                   }});
    CHECK(driver.unit("u1").count == 8);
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

TEST_CASE("Quick answers need no battle", "[window]") {
    Driver driver;
    driver.command("quick-answers", {[](QDialog& dialog) {
                       part<QComboBox>(dialog, "game").setCurrentText("Fantasy Warlord");
                       part<QComboBox>(dialog, "formation").setCurrentText("Column");
                       part<QSpinBox>(dialog, "count").setValue(17);
                       part<QSpinBox>(dialog, "files").setValue(3);
                       CHECK(reads(dialog, "formation_answer", "No."));
                       CHECK(reads(dialog, "formation_answer", "chapter 3, Column"));
                       part<QComboBox>(dialog, "leader_race").setCurrentText("Orc");
                       CHECK(reads(dialog, "leader_answer", "No."));
                   }});
}

} // namespace sandtable::fixtures
