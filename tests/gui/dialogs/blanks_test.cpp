// Giving the values that a ruleset lacks.
#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QClipboard>
#include <QTableWidget>
#include <QTest>

namespace sandtable::support {
namespace {

void fill_blank(QDialog& dialog, const QString& name, const QString& value) {
    auto& table = part<QTableWidget>(dialog, "values");
    table.item(table.findItems(name, Qt::MatchStartsWith).at(0)->row(), 2)->setText(value);
}

void forget_house_rules(const Driver& driver) {
    CHECK(QFile::remove(io::find_ruleset(QString::fromStdString(driver.editor.ruleset().id))));
}

} // namespace

TEST_CASE("A value is asked for when a test first needs it, and is remembered", "[window]") {
    Driver driver(Scene::fantasy_warlord().unit("a", "class: B, move: 100").game());
    driver.command("start-battle");
    CHECK(reads(driver.sheet, "blanks", "(Human, class: B)"));
    driver.dialog([&] { press(driver.sheet, "set-blanks"); },
                  [](QDialog& blanks) {
                      fill_blank(blanks, "Order test", "many");
                      confirm(blanks);
                      CHECK(reads(blanks, "complaint", "Line 1 needs a number"));
                      fill_blank(blanks, "Order test", "65%");
                      confirm(blanks);
                  });
    CHECK(shows(driver.sheet, "Pass on 65 or less"));
    CHECK(io::load_ruleset(QString::fromStdString(driver.editor.ruleset().id))->source ==
          driver.editor.ruleset().source);
    forget_house_rules(driver);
}

TEST_CASE("A battle whose house rules are on another computer takes values from the rulebook", "[window]") {
    Game game = Scene::john_company()
                    .house_rule("name: Club")
                    .unit("a", "brigade: colonel")
                    .character("colonel", "at: [900, 900]")
                    .game();
    game.battle.ruleset = "our-club-rules";
    Driver driver(BattleText{io::battle_text(game)});
    const Ids installed = io::ruleset_ids();
    driver.command("fill-blanks", {[](QDialog& dialog) {
                       fill_blank(dialog, "Command radius", "8");
                       confirm(dialog);
                   }});
    REQUIRE(driver.codes() == Ids{"out-of-command"});
    CHECK(driver.editor.report().findings.front().citation->origin == Origin::House);
    CHECK(driver.editor.ruleset().phases.ids() == game.ruleset->phases.ids());
    for (const std::string& id : io::ruleset_ids()) {
        if (!has(installed, id)) {
            QFile::remove(io::find_ruleset(QString::fromStdString(id)));
        }
    }
}

TEST_CASE("The form of blanks takes pasted cells, by their place or by their names", "[window]") {
    Driver driver(Scene::john_company().unit("a", "brigade: colonel").character("colonel", "at: [900, 900]").game());
    driver.command("fill-blanks", {[](QDialog& dialog) {
                       auto& table = part<QTableWidget>(dialog, "values");
                       table.setCurrentCell(table.findItems("Command radius (in)", Qt::MatchExactly).at(0)->row(), 2);
                       QApplication::clipboard()->setText("8\r\n\r\n");
                       press(dialog, "paste");
                       QApplication::clipboard()->setText("Normal move (in)\tRegular infantry\t6,5\n");
                       press(dialog, "paste");
                       confirm(dialog);
                   }});
    CHECK(driver.codes() == Ids{"out-of-command"});
    const std::string id = driver.editor.ruleset().id;
    driver.editor.select({"a"});
    driver.dialog([&] { press(driver.window, "set-blanks"); },
                  [](QDialog& dialog) {
                      CHECK(part<QTableWidget>(dialog, "values").rowCount() == 1);
                      fill_blank(dialog, "Range", "1 ft");
                      confirm(dialog);
                  });
    CHECK(driver.editor.ruleset().id == id);
    driver.command("start-free-play");
    CHECK(driver.editor.outlook()->allowance == Approx(6.5 * 25.4));
    CHECK(driver.editor.outlook()->shooting->range == Approx(304.8));
    forget_house_rules(driver);
}

} // namespace sandtable::support
