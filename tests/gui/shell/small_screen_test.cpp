#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QMenuBar>
#include <QSettings>
#include <QTest>

namespace sandtable::gui {

using namespace support;

namespace {

int entries_in(const QWidget& menu, const QMenu& recent) {
    int count = 0;
    for (const QAction* action : menu.actions()) {
        const bool is_title = qobject_cast<const QMenuBar*>(&menu) != nullptr;
        count += action->isSeparator() || is_title ? 0 : 1;
        count += action->menu() && action->menu() != &recent ? entries_in(*action->menu(), recent) : 0;
    }
    return count;
}

} // namespace

TEST_CASE("the menus have at most 65 entries") {
    const Driver driver(small_battle());
    CHECK(driver.window.menuBar()->actions().size() == 6);
    CHECK(entries_in(*driver.window.menuBar(), driver.commands.recent_menu) <= 65);
}

TEST_CASE("on a small screen the table has over half of the window in each mode, and stays put through a game") {
    Driver driver(io::load_battle(":/examples/2-amberford.battle.json"));
    const auto table_after = [&](const QString& command) {
        driver.command(command);
        QApplication::processEvents();
        CAPTURE(command.toStdString());
        REQUIRE(driver.window.size() == QSize(1366, 768));
        CHECK(2 * driver.table.width() * driver.table.height() > 1366 * 768);
        return QRect(driver.table.mapTo(&driver.window, QPoint()), driver.table.size());
    };
    table_after("prepare");
    const QRect in_play = table_after("start-battle");
    CHECK(driver.window.mode() == Mode::Play);
    press(driver.sheet, "roll-rest");
    CHECK(table_after("match-table") == in_play);
    CHECK(table_after("review") == in_play);
}

TEST_CASE("the search finds a command that no menu has, with its key") {
    Driver driver(small_battle());
    driver.editor.select({"elves"});
    driver.key(Qt::Key_K, Qt::ControlModifier);
    auto& search = part<QWidget>(driver.window, "command-search");
    type_into(part<QLineEdit>(search), "FACE abo");
    REQUIRE(part<QTreeWidget>(search).topLevelItemCount() == 1);
    CHECK(part<QTreeWidget>(search).topLevelItem(0)->text(1) == "F");
    QTest::keyClick(&part<QLineEdit>(search), Qt::Key_Return);
    CHECK(eventually([&] { return driver.unit("elves").at->facing == 180; }));
}

TEST_CASE("the dark look is a switch, and is remembered") {
    Driver driver(small_battle());
    driver.command("dark");
    CHECK(theme_is_dark());
    CHECK(QSettings().value("dark").toBool());
    driver.command("dark");
    CHECK_FALSE(theme_is_dark());
}

TEST_CASE("with nothing selected the card has every finding, and a click leads to its pieces") {
    Driver driver(io::load_battle(":/examples/3-spot-the-mistakes.battle.json"));
    const QList<QWidget*> cards = driver.window.findChildren<QWidget*>("finding");
    const std::vector<Finding> findings = driver.editor.report().findings;
    REQUIRE(cards.size() == std::ssize(findings));
    QTest::mouseClick(cards.back(), Qt::LeftButton, {}, {3, 3});
    CHECK(driver.editor.selection() == findings.back().subjects);
    CHECK(driver.window.findChildren<QWidget*>("finding").size() < cards.size());
}

TEST_CASE("a finding is let stand with a reason, and that is taken back") {
    Driver driver(Scene::fantasy_warlord().unit("a").unit("b").game());
    press(driver.window, "let-stand");
    driver.enter("agreed");
    CHECK(driver.editor.battle().accepted.at(0).note == "agreed");
    CHECK(driver.verdict().startsWith("Legal"));
    press(driver.window, "take-back");
    CHECK(driver.editor.battle().accepted.empty());
}

TEST_CASE("Loose Stands ends with its selection") {
    Driver driver(Scene::fantasy_warlord().unit("b").unit("c", "at: [300, 300]").game());
    const Tool* usual = driver.table.tool();
    driver.editor.select({"b"});
    driver.command("loose-stands");
    CHECK(driver.table.tool() != usual);
    driver.editor.select({"c"});
    CHECK(driver.table.tool() == usual);
}

TEST_CASE("a note on an assumed size is in a finding's tip, and not in its row") {
    Driver driver(Scene::fantasy_warlord().unit("a", "base: null").unit("b", "base: null").game());
    const auto& row = part<QWidget>(driver.window, "finding");
    CHECK_FALSE(shows(row, "base size"));
    CHECK(row.toolTip().contains("The base size of a and b is assumed."));
    CHECK(row.toolTip().contains("Our reading"));
}

TEST_CASE("a very long name widens neither the window nor a dialog") {
    const std::string name = "name: " + std::string(400, 'W');
    Driver driver(Scene::fantasy_warlord()
                      .character("c", name + ", at: [100, 100]")
                      .unit("a", name)
                      .unit("b", "at: [300, 300]")
                      .game());
    driver.editor.select({"a"});
    for (const char* command : {"edit-pieces", "advance"}) {
        driver.command(command, {[](QDialog& dialog) { CHECK(dialog.minimumSizeHint().width() < 1000); }});
    }
    const QString command = GENERATE(as<QString>(), "losses", "what-happened", "give-order", "start-battle");
    CAPTURE(command.toStdString());
    driver.command(command);
    QApplication::processEvents();
    CHECK(part<QScrollArea>(driver.sheet).widget()->width() <= driver.sheet.width());
    CHECK(driver.window.minimumSizeHint().width() < 1000);
}

TEST_CASE("a dialog opens again as it was left") {
    Driver driver(small_battle());
    driver.editor.select({"spears"});
    QRect left;
    driver.command("tolerance", {[&](QDialog& dialog) {
                       dialog.repaint();
                       QTest::qWait(20);
                       dialog.setGeometry(60, 70, dialog.width() + 50, dialog.height() + 30);
                       left = dialog.geometry();
                   }});
    driver.command("tolerance", {[&](QDialog& dialog) {
                       CHECK(dialog.size() == left.size());
                       CHECK((dialog.geometry().topLeft() - left.topLeft()).manhattanLength() < 10);
                   }});
    QSettings().remove("dialogs");
}

} // namespace sandtable::gui
