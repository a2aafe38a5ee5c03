#include "gui/driver.hpp"
#include "support/armies.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTest>

using namespace sandtable;
using namespace sandtable::support;

namespace {

QPushButton& ok_button(QDialog& dialog) {
    return part<QPushButton>(dialog, "confirm");
}

void confirm_when_ready(QDialog& dialog) {
    REQUIRE(eventually([&] { return ok_button(dialog).isEnabled(); }));
    ok_button(dialog).click();
}

} // namespace

TEST_CASE_METHOD(Driver, "Pasted cells are mapped, organised and deployed, each as one step") {
    editor.document().start(empty_game("fantasy-warlord"));
    QApplication::clipboard()->setText("Name\tType\tRace\tCount\nAnn\thero\tsaxon\nA\tfyrd\t\t10\nB\tfyrd\thuman\t8");
    command("paste-cells", {[](QDialog& dialog) {
                CHECK_FALSE(ok_button(dialog).isEnabled());
                QTest::keyClick(dialog.findChild<QComboBox*>("type-fyrd"), Qt::Key_Down);
                CHECK_FALSE(ok_button(dialog).isEnabled());
                QTest::keyClick(dialog.findChild<QComboBox*>("race-saxon"), Qt::Key_Down);
                QTest::keyClick(dialog.findChild<QComboBox*>("race-"), Qt::Key_Down);
                confirm_when_ready(dialog);
            }});
    REQUIRE(editor.battle().units.size() == 2);
    CHECK(editor.battle().characters[0]->race == "human");
    CHECK(editor.battle().units[0]->race == "human");
    command("deploy", {[](QDialog& dialog) {
                part<QListWidget>(dialog, "scheme").setCurrentRow(5);
                confirm_when_ready(dialog);
            }});
    CHECK_FALSE(editor.battle().units[0]->on_table());
    CHECK(editor.battle().units[0]->brigade == "c1");

    command("deploy", {[&](QDialog&) { CHECK(editor.battle().units[0]->on_table()); }});
    CHECK_FALSE(editor.battle().units[0]->on_table());
    command("deploy", {confirm_when_ready});
    CHECK(editor.report().units[1].control == Control::Brigade);
    for (int step = 0; step < 3; ++step) {
        editor.document().undo();
    }
    CHECK(editor.battle().units.empty());
}

TEST_CASE("Deploy forms the brigades in the same step, and leaves a pinned commander as he was") {
    Driver driver(
        Scene::fantasy_warlord().character("maud", "at: null").unit("a", "at: null").unit("b", "at: null").game());
    const Battle before = driver.editor.battle();
    driver.command(
        "deploy", {[&](QDialog& dialog) {
            const auto tick = [&](Qt::CheckState state) {
                part<QListWidget>(dialog, "outcome").findItems("maud", Qt::MatchContains).back()->setCheckState(state);
                QApplication::processEvents();
            };
            CHECK(driver.unit("a").brigade == "maud");
            tick(Qt::Checked);
            CHECK(driver.unit("a").brigade.empty());
            tick(Qt::Unchecked);
            CHECK(dialog.geometry().left() > driver.window.mapToGlobal(QPoint(1040, 0)).x());
            confirm(dialog);
        }});
    CHECK(std::ranges::count(driver.editor.report().units, Control::None, &UnitReport::control) == 0);
    CHECK(driver.unit("b").brigade == "maud");
    CHECK(driver.unit("b").on_table());
    driver.command("undo");
    CHECK(driver.editor.battle() == before);
}

TEST_CASE_METHOD(Driver, "A pasted column can be told to hold a stat") {
    editor.document().start(empty_game("fantasy-warlord"));
    QApplication::clipboard()->setText("Name\tType\tRace\tSway\nAnn\thero\thuman\t4");
    command("paste-cells", {[](QDialog& dialog) {
                QTest::keyClicks(dialog.findChild<QComboBox*>("column-4"), "CF");
                confirm_when_ready(dialog);
            }});
    CHECK(editor.battle().characters.at(0)->record.number("cf") == 4);
}

TEST_CASE_METHOD(Driver, "Fix previews first, then repairs in one step") {
    editor.document().start(Scene::fantasy_warlord().unit("a", "at: [20, 600]").game());
    press(window, "fix-it");
    CHECK(editor.report().legal());
    CHECK(editor.document().game().battle.units[0]->at->position.x == 20);
    press(window, "fix-cancel");
    CHECK_FALSE(editor.report().legal());
    command("fix");
    enter();
    CHECK(editor.document().game().battle.units[0]->at->position.x == 50);
    editor.document().undo();
    CHECK_FALSE(editor.report().legal());
}

TEST_CASE_METHOD(Driver, "The print preview follows what is chosen") {
    editor.document().start(Scene::fantasy_warlord().unit("a").game());
    command("print", {[](QDialog& dialog) {
                CHECK_FALSE(dialog.findChild<QLabel*>("pages")->text().startsWith("Pages: 1."));
                dialog.findChild<QComboBox*>("what")->setCurrentText("Movement trays");
                CHECK(dialog.findChild<QLabel*>("pages")->text().startsWith("Pages: 1."));
            }});
}
