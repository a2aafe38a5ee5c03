#include "gui/driver.hpp"
#include "gui/panels/findings_panel.hpp"
#include "gui/widgets/list_rows.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QSettings>
#include <QTest>

namespace sandtable::gui {

using namespace support;

TEST_CASE("on a small screen five findings are in sight, grouped by kind, and a click chooses the right one") {
    Driver driver(io::load_battle(":/examples/3-spot-the-mistakes.battle.json"));
    driver.window.resize(1366, 730);
    QApplication::processEvents();
    FindingsPanel& list = *driver.window.panels().findings;
    CHECK(list.visualItemRect(list.item(4)).bottom() <= list.viewport()->height());
    QStringList headings;
    for (int row = 0; row < list.count(); ++row) {
        headings << list.item(row)->data(heading_role).toString();
    }
    headings.removeAll(QString());
    CHECK(headings.size() == 4);
    CHECK(headings.front() == "Formation (2)");

    const int last = list.count() - 1;
    list.scrollToBottom();
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(last)).center());
    const Finding& finding = driver.editor.report().findings.at(*list.chosen());
    CHECK(list.item(last)->text() == driver.editor.text(gist_of(finding.message)));
    CHECK(driver.editor.selection() == finding.subjects);
}

TEST_CASE("Accept a Finding lists them as the panel does, and accepts or takes back the one that is clicked") {
    Driver driver(io::load_battle(":/examples/3-spot-the-mistakes.battle.json"));
    FindingsPanel& panel = *driver.window.panels().findings;
    panel.setCurrentRow(2);
    const auto click = [](QDialog& dialog, int row) {
        auto& list = part<QListWidget>(dialog);
        list.scrollToItem(list.item(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
        confirm(dialog);
    };
    driver.command("accept-finding", {[&](QDialog& dialog) {
                       CHECK(part<QListWidget>(dialog).currentRow() == 2);
                       CHECK(part<QListWidget>(dialog).item(0)->data(heading_role) == "Formation (2)");
                       click(dialog, 0);
                   }});
    REQUIRE(driver.editor.battle().accepted.size() == 1);
    CHECK(driver.editor.battle().accepted.front().key.starts_with("formation"));

    int accepted = 0;
    while (accepted < panel.count() && panel.item(accepted)->data(heading_role) != "Accepted") {
        ++accepted;
    }
    REQUIRE(accepted < panel.count());
    driver.command("accept-finding", {[&](QDialog& dialog) { click(dialog, accepted); }});
    CHECK(driver.editor.battle().accepted.empty());
}

TEST_CASE("the chosen finding stays chosen when others come before it, and Loose Stands ends with its selection") {
    Driver driver(Scene::fantasy_warlord().unit("a", "at: [300, 300]").unit("b").unit("c").game());
    FindingsPanel& list = *driver.window.panels().findings;
    list.setCurrentRow(0);
    driver.editor.perform("Move", {{act::Move{{"a"}, {-400, 0}}}});
    REQUIRE(list.count() == 2);
    CHECK(driver.editor.report().findings.at(*list.chosen()).key() == "overlap b c");
    driver.editor.perform("Move", {{act::Move{{"c"}, {300, 0}}}});
    CHECK_FALSE(list.chosen());

    const Tool* usual = driver.table.tool();
    driver.editor.select({"b"});
    driver.command("loose-stands");
    CHECK(driver.table.tool() != usual);
    driver.editor.select({"c"});
    CHECK(driver.table.tool() == usual);
}

TEST_CASE("a note on an assumed size is in a finding's tip, and not in its row") {
    Driver driver(Scene::fantasy_warlord().unit("a", "base: null").unit("b", "base: null").game());
    const QListWidgetItem& row = *driver.window.panels().findings->item(0);
    CHECK_FALSE(row.text().contains("base size"));
    CHECK(row.toolTip().contains("The base size of a and b is assumed."));
    CHECK(row.toolTip().contains("Our reading"));
}

TEST_CASE("a very long name widens neither the window nor a dialog") {
    const std::string name = "name: " + std::string(400, 'W');
    Driver driver(Scene::fantasy_warlord().character("c", name).unit("a", name + ", brigade: c").unit("b").game());
    driver.editor.select({"a"});
    const QString command = GENERATE(as<QString>(), "losses", "what-happened", "edit-pieces", "who-leads", "advance",
                                     "accept-finding", "give-order", "deploy");
    CAPTURE(command.toStdString());
    driver.command(command, {[](QDialog& dialog) { CHECK(dialog.minimumSizeHint().width() < 1000); }});
    CHECK(driver.window.minimumSizeHint().width() < 1000);
}

TEST_CASE("a dialog opens again as it was left") {
    Driver driver(small_battle());
    driver.editor.select({"spears"});
    QRect left;
    driver.command("losses", {[&](QDialog& dialog) {
                       dialog.repaint();
                       QTest::qWait(20);
                       dialog.setGeometry(60, 70, dialog.width() + 50, dialog.height() + 30);
                       left = dialog.geometry();
                   }});
    driver.command("losses", {[&](QDialog& dialog) {
                       CHECK(dialog.size() == left.size());
                       CHECK((dialog.geometry().topLeft() - left.topLeft()).manhattanLength() < 10);
                   }});
    QSettings().remove("dialogs");
}

} // namespace sandtable::gui
