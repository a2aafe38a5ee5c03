#include "gui/commands/file_commands.hpp"
#include "gui/driver.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/mentions.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QSettings>
#include <QTableWidget>
#include <QTest>

namespace sandtable::gui {

using namespace support;

namespace {

/// Works the quick check from the start page, and counts each click, key and value. A value and its Enter are one.
struct QuickChecker : Driver {
    using Driver::Driver;
    QuickChecker(const QuickChecker&) = delete;
    QuickChecker& operator=(const QuickChecker&) = delete;
    ~QuickChecker() { QSettings().remove("quick-check"); }

    int inputs = 0;

    [[nodiscard]] QDialog& check() const { return part<QDialog>(window, "quick_check"); }
    void await_check() const {
        REQUIRE(eventually([&] { return QApplication::activeWindow() == &check(); }));
    }
    void ask(const QString& question) {
        ++inputs;
        press(window, question);
        await_check();
    }
    void tap(const QString& button) {
        ++inputs;
        press(check(), button);
    }
    /// Types each value into whatever has the keyboard, and presses Enter.
    void enter(const QStringList& values) {
        for (const QString& value : values) {
            ++inputs;
            QTest::keyClicks(QApplication::focusWidget(), value);
            key(Qt::Key_Return);
        }
    }
    /// Opens a list and clicks a row: two inputs.
    void pick(const QString& field, const QString& text) {
        inputs += 2;
        auto& box = part<QComboBox>(check(), field);
        QTest::mouseClick(&box, Qt::LeftButton);
        REQUIRE(box.view()->isVisible());
        box.view()->setCurrentIndex(box.model()->index(box.findText(text), 0));
        QTest::keyClick(box.view(), Qt::Key_Return);
        REQUIRE(box.currentText() == text);
        check().activateWindow();
        await_check();
    }
    void click_square(int row, int column) {
        ++inputs;
        auto& chart = part<QTableWidget>(check(), "chart");
        QApplication::processEvents();
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.visualItemRect(chart.item(row, column)).center());
    }
    [[nodiscard]] std::string answer() const {
        QStringList lines;
        for (const QLabel* line : part<QWidget>(check(), "answer").findChildren<QLabel*>()) {
            lines << line->text();
        }
        return lines.join('\n').toStdString();
    }
};

} // namespace

TEST_CASE_METHOD(QuickChecker, "A formation is checked within 6 inputs of the start page") {
    ask("Is this formation legal?");
    SECTION("with other troops, formation, count and width") {
        tap("formation-column");
        tap("type-mounted");
        enter({"17", "3"});
        CHECK_THAT(answer(), mentions("Not legal") && mentions("chapter 3, Column") && mentions("they are in line") &&
                                 mentions("17 figures in column, 2 wide"));
        CHECK(inputs == 5);
    }
    SECTION("in another game") {
        pick("game", "John Company");
        tap("formation-road-column");
        enter({"14", "3"});
        CHECK_THAT(answer(), mentions("Not legal") && mentions("Part 2, Column") && mentions("in field column"));
        CHECK_FALSE(shown_button(check(), "May he lead them?"));
        CHECK(inputs == 6);
    }
}

TEST_CASE_METHOD(QuickChecker, "A leader is checked within 6 inputs of the start page") {
    ask("May he lead them?");
    SECTION("by typing") {
        tap("type-mounted");
        enter({"gob", "orc"});
        CHECK_THAT(answer(), mentions("may not lead") && mentions("(Goblin): Orc troops") && mentions("chapter 3"));
        CHECK(inputs == 4);
    }
    SECTION("by the chart") {
        click_square(3, 1);
        CHECK_THAT(answer(), mentions("may not lead") && mentions("(High Elf): Dwarf troops"));
        CHECK(inputs == 2);
    }
    SECTION("of animals") {
        tap("type-animal");
        pick("skill", "Animal Control");
        CHECK_THAT(answer(), mentions("Only directly") && mentions("Flute"));
        CHECK(inputs == 4);
    }
}

TEST_CASE_METHOD(QuickChecker, "A brigade of three is checked within 12 inputs of the start page") {
    ask("Is this brigade in command?");
    SECTION("with every value typed") {
        enter({"orc", "4", "art", "gob", "inf", "orc", "4.5", "art", "tro", "6", "3"});
        CHECK_THAT(answer(), mentions("Unit 3 is out of command") && mentions("Troll artillery (3)") &&
                                 mentions("6 cm") && mentions("chapter 3, The Brigade"));
        CHECK(inputs == 12);
    }
    SECTION("with lists opened by the mouse") {
        pick("leader-race", "Orc");
        pick("race-1", "Goblin");
        for (const auto& [field, gap] : {std::pair("gap-2", "5"), {"gap-3", "4"}, {"leader-gap", "5.5"}}) {
            inputs += 2;
            type_into(check(), field, gap);
        }
        CHECK_THAT(answer(), mentions("Not in command") && mentions("5.5 cm from Goblin infantry (1)"));
        CHECK(inputs == 11);
    }
}

TEST_CASE("The quick check takes the open battle's rules and armies, and follows it") {
    QuickChecker user(small_battle());
    user.table.setFocus();
    user.key(GENERATE(Qt::Key_F4, Qt::Key_L));
    user.await_check();
    CHECK_FALSE(QApplication::activeModalWidget());
    user.tap("May he lead them?");
    user.tap("army-red");
    user.click_square(2, 0);
    CHECK_THAT(user.answer(), mentions("Elves will not follow Maud"));

    REQUIRE(user.window.files().open(":/examples/4-millers-cross.battle.json"));
    CHECK(part<QComboBox>(user.check(), "game").currentText() == "This battle: Rank and File");
    user.tap("Are they in command range?");
    type_into(user.check(), "leader-gap", "13");
    CHECK_THAT(user.answer(), mentions("Not in command") && mentions("12 in"));

    user.editor.document().close();
    CHECK(part<QComboBox>(user.check(), "game").currentText() == "Fantasy Warlord");
}

TEST_CASE_METHOD(QuickChecker, "The quick check turns to a game that has the question, and explains a broken one") {
    QDir().mkpath(io::user_ruleset_folder());
    QFile broken(io::user_ruleset_folder() + "/broken.json");
    REQUIRE(broken.open(QIODevice::WriteOnly));
    broken.write("{");
    broken.close();
    ask("Is this formation legal?");
    pick("game", "broken (has errors)");
    CHECK_THAT(answer(), mentions("cannot be read") && mentions("never closed"));
    check().close();
    ask("Is this brigade in command?");
    CHECK_THAT(answer(), mentions("In command"));
    broken.remove();
}

} // namespace sandtable::gui
