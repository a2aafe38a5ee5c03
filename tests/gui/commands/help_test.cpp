#include "gui/driver.hpp"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>
#include <QTextBrowser>
#include <QTreeWidget>

namespace sandtable::gui {

using namespace support;

TEST_CASE("the guides are listed and searched, and their links work") {
    Driver driver(small_battle());
    driver.key(Qt::Key_F1, Qt::ShiftModifier);
    auto& guide = part<QWidget>(driver.window, "guide");
    auto& page = part<QTextBrowser>(guide);
    auto& list = part<QListWidget>(guide);
    CHECK(page.source().fileName() == "players.md");
    list.setCurrentItem(list.findItems("Ruleset tutorial", Qt::MatchExactly).at(0));
    CHECK(page.toPlainText().startsWith("Ruleset tutorial"));
    page.setSource(QUrl("rulesets.md#expressions"));
    CHECK(page.toPlainText().startsWith("Rulesets"));
    page.setSource(QUrl("../rulesets/unbroken-chain.json"));
    CHECK(page.toPlainText().contains("\"extends\""));

    auto& search = part<QLineEdit>(guide, "guide-search");
    type_into(search, "settle A question");
    QTest::keyClick(&search, Qt::Key_Return);
    CHECK(page.source() == QUrl("qrc:/docs/umpires.md#settle-a-question"));
    type_into(search, "xyzzy");
    QTest::keyClick(&search, Qt::Key_Return);
    CHECK(list.item(0)->text() == "No guide has these words.");
    CHECK(page.source().fileName() == "umpires.md");
}

TEST_CASE("every key of a command is listed, whether or not it is in a menu") {
    Driver driver;
    driver.window.addAction("Unlisted", QKeySequence("Ctrl+J"));
    driver.command("shortcuts", {[](QDialog& dialog) {
                       const auto keys_of = [&](const QString& name) {
                           return part<QTreeWidget>(dialog).findItems(name, Qt::MatchRecursive).at(0)->text(1);
                       };
                       CHECK(keys_of("Quick Check") == "F4 or L");
                       CHECK(keys_of("Unlisted") == "Ctrl+J");
                   }});
}

} // namespace sandtable::gui
