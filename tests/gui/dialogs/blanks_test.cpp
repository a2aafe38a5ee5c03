// Giving the values that a ruleset lacks, and taking stand-ins for them.
#include "gui/driver.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/scene.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QTest>

namespace sandtable::support {
namespace {

/// The field whose name begins so, on the first sheet that has one.
QLineEdit& value_field(QDialog& dialog, const QString& name) {
    auto& sheets = part<QTreeWidget>(dialog, "sheets");
    for (int row = 0; row < sheets.topLevelItemCount(); ++row) {
        sheets.setCurrentItem(sheets.topLevelItem(row));
        for (QLineEdit* field : dialog.findChildren<QLineEdit*>("value")) {
            if (field->accessibleName().startsWith(name)) {
                return *field;
            }
        }
    }
    throw std::runtime_error("no field for " + name.toStdString());
}

void fill_blank(QDialog& dialog, const QString& name, const QString& value) {
    QLineEdit& field = value_field(dialog, name);
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, value);
}

/// Removes the rulesets that a test has installed.
struct OwnRulesets {
    Ids before = io::ruleset_ids();

    OwnRulesets() = default;
    OwnRulesets(const OwnRulesets&) = delete;
    OwnRulesets& operator=(const OwnRulesets&) = delete;
    ~OwnRulesets() {
        for (const std::string& id : io::ruleset_ids()) {
            if (!has(before, id)) {
                QFile::remove(io::find_ruleset(QString::fromStdString(id)));
            }
        }
    }
};

QString file_of_rules(const Driver& driver) {
    return io::find_ruleset(QString::fromStdString(driver.editor.ruleset().id));
}

} // namespace

TEST_CASE("A value is asked for when a test first needs it, and is remembered", "[window][stand-ins]") {
    const OwnRulesets tidy;
    Driver driver(Scene::fantasy_warlord().unit("a", "class: B, move: 100").game());
    driver.command("start-battle");
    CHECK(reads(driver.sheet, "blanks", "(Human, class: B)"));
    driver.dialog([&] { press(driver.sheet, "set-blanks"); },
                  [](QDialog& form) {
                      auto& field = dynamic_cast<QLineEdit&>(*form.focusWidget());
                      CHECK(field.accessibleName().startsWith("Order test"));
                      type_into(field, "many");
                      confirm(form);
                      CHECK(reads(form, "complaint", "(Human, class: B) needs a number"));
                      type_into(field, "65%");
                      QTest::keyClick(&field, Qt::Key_Return);
                  });
    CHECK(shows(driver.sheet, "Pass on 65 or less"));
    CHECK(io::load_ruleset(file_of_rules(driver))->source == driver.editor.ruleset().source);
}

TEST_CASE("Stand-ins are one click away, and one step to undo", "[window][stand-ins]") {
    const Ids installed = io::ruleset_ids();
    Driver driver(Scene::fantasy_warlord().unit("a", "class: B, move: 100").game());
    driver.command("start-battle");
    CHECK_FALSE(shows(driver.window, "not the book's"));
    press(driver.sheet, "use-stand-ins");
    CHECK(shows(driver.sheet, "Pass on"));
    CHECK(part<QPushButton>(driver.window, "stand-in-sign").isVisible());
    CHECK(io::ruleset_ids() == installed);
    driver.dialog([&] { press(driver.sheet, "stand-ins"); },
                  [](QDialog& form) { CHECK(form.focusWidget()->accessibleName().startsWith("Order test")); });
    driver.editor.undo();
    CHECK(reads(driver.sheet, "blanks", "Not known"));
    CHECK_FALSE(shows(driver.window, "not the book's"));
}

TEST_CASE("The owner's values outlast the taking of stand-ins, and clearing one brings its stand-in back",
          "[window][stand-ins]") {
    const OwnRulesets tidy;
    Driver driver(Scene::fantasy_warlord().unit("a", "class: B").game());
    driver.command("fill-blanks", {[](QDialog& form) {
                       fill_blank(form, "Order test", "33");
                       fill_blank(form, "Reaction test, passed", "44");
                       confirm(form);
                   }});
    const QString file = file_of_rules(driver);
    press(driver.window, "offer-stand-ins");
    CHECK(file_of_rules(driver) == file);
    driver.command("fill-blanks", {[](QDialog& form) {
                       CHECK(value_field(form, "Order test").text() == "33");
                       CHECK(reads(form, "left", "Your own: 2"));
                       fill_blank(form, "Order test", "");
                       CHECK(value_field(form, "Order test").placeholderText().endsWith('*'));
                       CHECK(reads(form, "left", "Your own: 1"));
                       fill_blank(form, "Reaction test, passed", "45");
                       confirm(form);
                   }});
    CHECK(io::read_text(file).find("order_numbers") == std::string::npos);
    driver.command("fill-blanks", {[](QDialog& form) {
                       CHECK(value_field(form, "Order test").property("source") == "stand-in");
                       press(form, "switch-stand-ins");
                       CHECK(value_field(form, "Order test").property("source") == "missing");
                       CHECK(value_field(form, "Reaction test, passed").text() == "45");
                   }});
}

TEST_CASE("A battle whose house rules are on another computer takes values and stand-ins", "[window][stand-ins]") {
    const OwnRulesets tidy;
    Game game = Scene::john_company()
                    .house_rule("name: Club, tables: {house_moves: {rows: {regular-infantry: 127}}}")
                    .unit("a", "brigade: colonel")
                    .character("colonel", "at: [900, 900]")
                    .game();
    game.battle.ruleset = "our-club-rules";
    Driver driver(BattleText{io::battle_text(game)});
    driver.command("fill-blanks", {[](QDialog& form) {
                       press(form, "switch-stand-ins");
                       CHECK(value_field(form, "Normal move").text() == "5");
                       fill_blank(form, "Normal move", "");
                       fill_blank(form, "Command radius", "8");
                       confirm(form);
                   }});
    REQUIRE(driver.codes() == Ids{"out-of-command"});
    CHECK(driver.editor.report().findings.front().citation->origin == Origin::House);
    CHECK(driver.editor.ruleset().phases.ids() == game.ruleset->phases.ids());
    driver.command("fill-blanks",
                   {[](QDialog& form) { CHECK(value_field(form, "Normal move").property("source") == "stand-in"); }});
}

TEST_CASE("The form of values takes pasted cells, by their place or by their names", "[window][stand-ins]") {
    const OwnRulesets tidy;
    Driver driver(Scene::john_company().unit("a", "brigade: colonel").character("colonel", "at: [900, 900]").game());
    driver.command("fill-blanks", {[](QDialog& form) {
                       QApplication::clipboard()->setText("8\t9\r\n\r\n");
                       QTest::keyClick(&value_field(form, "Command radius"), Qt::Key_V, Qt::ControlModifier);
                       CHECK(reads(form, "complaint", "no field here: 1"));
                       QApplication::clipboard()->setText("Normal move (in)\tRegular infantry\t6,5\n");
                       press(form, "paste");
                       confirm(form);
                   }});
    CHECK(driver.codes() == Ids{"out-of-command"});
    const std::string id = driver.editor.ruleset().id;
    driver.editor.select({"a"});
    driver.dialog([&] { press(driver.window, "set-blanks"); },
                  [](QDialog& form) {
                      CHECK(form.focusWidget()->accessibleName() == "Range (regular infantry)");
                      fill_blank(form, "Range", "1 ft");
                      confirm(form);
                  });
    CHECK(driver.editor.ruleset().id == id);
    driver.command("start-free-play");
    CHECK(driver.editor.outlook()->allowance == Approx(6.5 * 25.4));
    CHECK(driver.editor.outlook()->shooting->range == Approx(304.8));
}

TEST_CASE("A new battle is offered stand-ins if its rules lack values", "[window][stand-ins]") {
    Driver driver;
    driver.command("new", {[](QDialog& dialog) {
                       auto& rules = part<QComboBox>(dialog, "ruleset");
                       auto& offer = part<QCheckBox>(dialog, "stand-ins");
                       rules.setCurrentIndex(rules.findData("rank-and-file"));
                       CHECK_FALSE(offer.isVisible());
                       rules.setCurrentIndex(rules.findData("john-company"));
                       offer.click();
                       confirm(dialog);
                   }});
    CHECK(driver.editor.battle().ruleset == "john-company-stand-ins");
}

} // namespace sandtable::support
