#include "gui/ruleset_editor/editing.hpp"
#include "sandtable/io/comparison.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/mentions.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableWidget>
#include <QTest>
#include <QTextCursor>
#include <QTreeWidget>

namespace sandtable::support {

TEST_CASE_METHOD(RulesetEditing, "editing 5 cm to 8 cm makes a finding vanish; broken text leaves the battle alone") {
    open_editor();
    REQUIRE_FALSE(legal());
    type_over("5 cm", "8 cm");
    REQUIRE(comes_to_list("ruleset-effects", "Vanishes: Archers are 7 cm from the nearest unit"));
    CHECK_FALSE(legal());
    trigger("apply-ruleset");
    CHECK(legal());
    CHECK(io::read_text(rules) == club_rules_at("8 cm"));

    const Game applied = driver->editor.game();
    type_over("\"8 cm\"", "8 cm");
    REQUIRE(comes_to_list("ruleset-problems", "Line 3, column 46"));
    text->moveCursor(QTextCursor::Start);
    auto* problems = editor->findChild<QListWidget*>("ruleset-problems");
    QTest::mouseClick(problems->viewport(), Qt::LeftButton, {}, problems->visualItemRect(problems->item(0)).center());
    CHECK(text->textCursor().blockNumber() == 2);
    CHECK(text->textCursor().positionInBlock() == 45);
    trigger("apply-ruleset");
    CHECK(driver->editor.game().ruleset == applied.ruleset);
    CHECK(driver->editor.battle() == applied.battle);
    CHECK(editor->findChildren<QLabel*>("gallery-title").size() == 4);

    driver->editor.document().undo();
    CHECK_FALSE(legal());
}

TEST_CASE_METHOD(RulesetEditing, "the gallery, the leadership table and the examples follow the text") {
    open_editor();
    const auto titles = [&] {
        QStringList all;
        for (const QLabel* label : editor->findChildren<QLabel*>("gallery-title")) {
            all << label->text();
        }
        return all.join(", ").toStdString();
    };
    CHECK(titles() == "Line, Column, Hedgehog, Circle: illegal");
    editor->findChild<QSpinBox*>("gallery-count")->setValue(3);
    CHECK(titles() == "Line, Column, Hedgehog: illegal, Circle: illegal");
    CHECK(editor->findChildren<QLabel*>("gallery-text").at(2)->text().contains("it takes at least 4"));

    type_over("\"name\"", R"("formations": {"circle": null}, "races": {"imp": {"follows": ["human"]}}, )"
                          R"("examples": {"doomed": {"expect": {"legal": false}}}, "name")");
    REQUIRE(comes_to_list("ruleset-examples", "Fails: doomed"));
    CHECK(titles() == "Line, Column, Hedgehog: illegal");
    const auto* grid = editor->findChild<QTableWidget*>("leadership");
    REQUIRE(grid->rowCount() == 12);
    CHECK(grid->item(11, 0)->text() == "✓");
    CHECK(grid->item(0, 11)->text().isEmpty());
}

TEST_CASE_METHOD(RulesetEditing, "the gallery has a width and states, and shows rows and clouds") {
    open_editor();
    widget<QSpinBox>("gallery-files").setValue(4);
    CHECK(card(0).contains("4 wide and 4 deep"));
    CHECK(card(0).contains("Rank bonus +3"));
    widget<QCheckBox>("gallery-disordered").click();
    CHECK(card(0).contains("No rank bonus"));

    type_over("\"name\"", R"("formations": {"wedge": {"shape": "rows", "row_width": "rank"}, )"
                          R"("swarm": {"shape": "cloud", "within": "2 cm"}}, "name")");
    REQUIRE(eventually([&] { return editor->findChildren<QLabel*>("gallery-text").size() == 6; }));
    CHECK(card(4).contains("15 figures in wedge, 5 ranks deep"));
    CHECK(card(5).contains("15 figures in swarm"));
    CHECK(card(0).contains("No rank bonus"));
}

TEST_CASE_METHOD(RulesetEditing, "effects are grouped by rule, after the examples that are overturned") {
    open_editor();
    type_over("\"name\"",
              R"("events": {"attacked-in-flank": {"disorders": false}}, "facts": {"rank_bonus": {"is": 0}}, "name")");
    REQUIRE(comes_to_list("ruleset-effects", "Rank bonus (red: 3 changes, -6 in all)"));
    CHECK_THAT(rows_of(*editor, "ruleset-effects").toStdString(),
               mentions("Overturns: ") && mentions("Event \"are attacked in the flank\" (red: 3 changes)"));
    CHECK(rows_of(*editor, "ruleset-problems") == "No problems.");
}

TEST_CASE_METHOD(RulesetEditing, "typing offers keys, and Enter takes one") {
    open_editor();
    type_over("\"name\"", "\"men_p");
    REQUIRE(QApplication::activePopupWidget());
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    CHECK(text->toPlainText().contains("\"men_per_base\": : \"Club rules\""));
    CHECK_FALSE(QApplication::activePopupWidget());

    QTest::keyClicks(text, "9, ");
    CHECK_FALSE(QApplication::activePopupWidget());
    QTest::keyClick(text, Qt::Key_Space, Qt::ControlModifier);
    REQUIRE(QApplication::activePopupWidget());
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
    CHECK_FALSE(QApplication::activePopupWidget());
}

TEST_CASE_METHOD(RulesetEditing, "the inherited rule follows the cursor, and Override This writes only what changed") {
    open_editor();
    show_tab_with("inherited-rule");
    type_over("5 cm", "8 cm");
    auto& rule = widget<QPlainTextEdit>("inherited-rule");
    CHECK(rule.toPlainText().contains("\"unit_distance\": \"5 cm\""));
    auto& button = widget<QAbstractButton>("override-rule");
    CHECK_FALSE(button.isEnabled());

    auto& tree = widget<QTreeWidget>("inherited-rules");
    tree.setCurrentItem(tree.findItems("hedgehog", Qt::MatchRecursive).at(0));
    const QString before = text->toPlainText();
    const QString inherited = rule.toPlainText();
    rule.setPlainText(inherited.chopped(1));
    button.click();
    CHECK(widget<QLabel>("override-complaint").text().startsWith("This is no longer JSON"));
    CHECK(text->toPlainText() == before);

    rule.setPlainText(
        QString(inherited).replace("\"least_bases\": 4", "\"least_bases\": 6").remove("\"routs_to\": \"line\","));
    button.click();
    CHECK(text->toPlainText().simplified().toStdString() ==
          R"({ "extends": "fantasy-warlord", "command": {"brigade": {"unit_distance": "8 cm"}}, "name": "Club rules", )"
          R"("formations": { "hedgehog": { "least_bases": 6, "routs_to": null } } })");
    CHECK_FALSE(button.isEnabled());
    text->undo();
    CHECK(text->toPlainText() == before);
}

TEST_CASE_METHOD(RulesetEditing, "a test with a target is tried for an attacker and a target") {
    scratch.write("club.json", R"({"version": 2, "extends": "rank-and-file"})");
    open_editor();
    const auto pick = [&](const QString& box, const QString& id) {
        widget<QComboBox>(box).setCurrentIndex(widget<QComboBox>(box).findData(id));
    };
    const auto summary = [&] { return widget<QLabel>("odds-summary").text().toStdString(); };
    pick("odds-test", "melee");
    CHECK_THAT(summary(), mentions("Throw 5d6 and count the dice that show 5 or more. That makes 1.67 hits"));
    pick("taker-type", "cavalry");
    CHECK_THAT(summary(), mentions("Throw 10d6") && mentions("show 5 or more"));
    widget<QComboBox>("odds-side").setCurrentIndex(2);
    CHECK_THAT(summary(), mentions("show 4 or more"));
    CHECK(widget<QLabel>("odds-objection").isHidden());
    widget<QComboBox>("odds-apart").setCurrentIndex(1);
    CHECK_THAT(summary(), mentions("No dice are thrown."));
    CHECK(widget<QLabel>("odds-objection").text().contains("no model free to fight"));

    pick("taker-type", "infantry");
    pick("odds-test", "volley");
    CHECK(widget<QComboBox>("taker-weapon").currentData() == "bow");
    CHECK_THAT(summary(), mentions("Range: 4 in.") && mentions("Throw 5d6 and count the dice that show 4 or more."));
    widget<QLineEdit>("odds-distance").setText("10 in");
    CHECK_THAT(summary(), mentions("show 5 or more"));
    pick("target-formation", "skirmish");
    CHECK_THAT(summary(), mentions("show 6 or more"));
}

TEST_CASE_METHOD(RulesetEditing, "the Tests tab shows stages, decks and choices") {
    scratch.write("club.json", R"({"version": 2, "extends": "fantasy-warlord", "sequence": false,
      "tests": {"shot": {"target": "enemy", "counts": "kills", "stages": {
        "hit": {"dice": "4d6", "score": 4}, "save": {"by": "target", "dice": "1d6", "times": "previous", "score": 4,
          "modifiers": {"shields": {"value": 1}}, "total": "previous - successes"}}}},
      "decks": {"fate": {"cards": {"unit": {"of": "unit"}, "joker": {"count": 3, "effects": [{"end": "turn"}]}}}},
      "choices": {"spoils": {"options": {"loot": {"when": "!disordered", "effects": [{"set": "disordered"}]}}}}})");
    open_editor();
    CHECK_THAT(widget<QLabel>("odds-summary").text().toStdString(), mentions("1 kills on average"));
    const auto& stages = widget<QTreeWidget>("odds-stages");
    REQUIRE(stages.topLevelItemCount() == 2);
    CHECK(stages.topLevelItem(0)->text(2) == "2");
    CHECK(stages.topLevelItem(1)->text(0) == "Save, by the target");
    widget<QListWidget>("odds-modifiers").item(0)->setCheckState(Qt::Checked);
    CHECK_THAT(widget<QLabel>("odds-summary").text().toStdString(), mentions("0.67 kills on average"));

    const auto& table = widget<QTableWidget>("pick-table");
    widget<QComboBox>("odds-test").setCurrentText("Deck: fate");
    CHECK(table.item(1, 2)->text() == "the turn ends");
    CHECK(table.item(1, 4)->text() == "20.0%");
    widget<QSpinBox>("deck-units").setValue(1);
    CHECK(table.item(1, 4)->text() == "60.0%");
    widget<QComboBox>("odds-test").setCurrentText("Choice: spoils");
    CHECK(table.item(0, 1)->text() == "if not disordered");
}

TEST_CASE_METHOD(RulesetEditing, "a test's odds follow its level, its modifiers and the sample's states") {
    scratch.write("club.json", R"({"extends": "fantasy-warlord", "sequence": false, "stats": {"nerve": {"default": 0}},
      "tests": {"panic": {"dice": "2d6", "level": "nerve", "results": {"holds": {"at_least": 8}, "runs": {}},
        "modifiers": {"cover": {"value": 1}, "ragged": {"value": -2, "when": "disordered"}}}}})");
    open_editor();
    const auto holds = [&] { return widget<QTreeWidget>("odds-results").topLevelItem(0)->text(1).toStdString(); };
    auto& modifiers = widget<QListWidget>("odds-modifiers");
    CHECK(holds() == "15 in 36");
    modifiers.item(0)->setCheckState(Qt::Checked);
    CHECK(holds() == "21 in 36");
    widget<QSpinBox>("taker-nerve").setValue(2);
    CHECK(holds() == "30 in 36");
    widget<QCheckBox>("taker-disordered").click();
    CHECK(modifiers.item(1)->checkState() == Qt::Checked);
    CHECK(holds() == "21 in 36");
    modifiers.item(1)->setCheckState(Qt::Unchecked);
    CHECK(holds() == "30 in 36");
    QTest::keyClicks(&widget<QLineEdit>("odds-dice"), "d6");
    CHECK(holds() == "2 in 6");
}

TEST_CASE_METHOD(RulesetEditing, "the editor reloads a file that another program replaces, again and again") {
    open_editor();
    for (const char* distance : {"8 cm", "9 cm"}) {
        scratch.write("club.json", club_rules_at(distance));
        REQUIRE(eventually([&] { return text->toPlainText().contains(distance); }));
    }
    QFile::remove(rules);
    REQUIRE(eventually([&] { return editor->isWindowModified(); }));
    CHECK(text->toPlainText().contains("9 cm"));
    scratch.write("club.json", club_rules_at("11 cm"));
    CHECK(eventually([&] { return text->toPlainText().contains("11 cm"); }));
}

TEST_CASE_METHOD(RulesetEditing, "neither side of a clash with another program is lost") {
    open_editor();
    type_over("5 cm", "6 cm");
    scratch.write("club.json", club_rules_at("9 cm"));
    trigger("save-ruleset");
    CHECK(io::read_text(rules) == club_rules_at("9 cm"));
    CHECK(text->toPlainText().contains("6 cm"));
    QAbstractButton* use_file = shown_button(*editor, "Use the file");
    REQUIRE(use_file);
    use_file->click();
    CHECK(text->toPlainText().contains("9 cm"));
    text->undo();
    CHECK(text->toPlainText().contains("6 cm"));
}

TEST_CASE_METHOD(RulesetEditing, "unsaved text outlasts the program, even when it is broken") {
    open_editor();
    type_over("\"5 cm\"", "half a thought");
    start("club.json");
    open_editor();
    CHECK(text->toPlainText().contains("half a thought"));
    CHECK(io::read_text(rules) == club_rules);
}

TEST_CASE_METHOD(RulesetEditing, "an old draft overwrites a newer file only once the user has chosen to") {
    open_editor();
    type_over("5 cm", "6 cm");
    driver.reset();
    scratch.write("club.json", club_rules_at("9 cm"));
    start("club.json");
    CHECK(shown_button(driver->window, "Open in the Editor"));
    open_editor();
    trigger("save-ruleset");
    trigger("save-ruleset");
    CHECK(io::read_text(rules) == club_rules_at("9 cm"));
    shown_button(*editor, "Keep mine")->click();
    trigger("save-ruleset");
    CHECK(io::read_text(rules) == club_rules_at("6 cm"));
}

TEST_CASE_METHOD(RulesetEditing, "two windows on one ruleset leave each other's drafts alone") {
    open_editor();
    type_over("5 cm", "6 cm");
    REQUIRE(eventually([&] { return editor->isWindowModified(); }));
    std::unique_ptr<Driver> first = std::move(driver);
    start("club.json");
    open_editor();
    CHECK(text->toPlainText().contains("5 cm"));
    first.reset();
    start("club.json");
    open_editor();
    CHECK(text->toPlainText().contains("6 cm"));
}

TEST_CASE_METHOD(RulesetEditing, "the installed twin of a shipped ruleset is not overwritten either") {
    const std::string shipped = io::read_text(":/rulesets/fantasy-warlord.json");
    const QString twin = scratch.write("fantasy-warlord.json", shipped);
    start("fantasy-warlord.json");
    open_editor();
    type_over("5 cm", "8 cm");
    driver->dialog([&] { trigger("save-ruleset"); }, [](QDialog& dialog) { dialog.accept(); });
    CHECK(io::read_text(twin) == shipped);
    CHECK(has(io::ruleset_ids(), "my-fantasy-warlord"));
}

TEST_CASE_METHOD(RulesetEditing, "new house rules extend the battle's ruleset, and are installed") {
    start("fantasy-warlord");
    open_editor();
    driver->dialog([&] { trigger("new-rules"); },
                   [](QDialog& dialog) {
                       dialog.findChild<QLineEdit*>()->setText("John \"Company\"");
                       dialog.accept();
                   });
    REQUIRE(has(io::ruleset_ids(), "john-company-2"));
    QTest::keyClicks(text, R"(, "command": {"brigade": {"unit_distance": "8 cm"}})");
    trigger("apply-ruleset");
    CHECK(legal());
    CHECK(driver->editor.battle().ruleset == "john-company-2");
    CHECK(io::load_ruleset("john-company-2")->name == "John \"Company\"");
}

TEST_CASE_METHOD(RulesetEditing, "changes to a shipped ruleset are saved as a copy") {
    start("fantasy-warlord");
    open_editor();
    type_over("5 cm", "8 cm");
    driver->dialog([&] { trigger("apply-ruleset"); }, [](QDialog& dialog) { dialog.accept(); });
    CHECK(legal());
    CHECK(driver->editor.ruleset().id == "my-fantasy-warlord");
    const auto copy = io::load_ruleset("my-fantasy-warlord");
    CHECK(copy->brigade->unit_distance->constant() == 80);
    CHECK(copy->brigade->citation_of("unit_distance").origin == Origin::House);
    CHECK(copy->brigade->citation_of("least_units").origin == Origin::Book);
    CHECK(copy->direct->citation.origin == Origin::Book);
}

TEST_CASE_METHOD(RulesetEditing, "a saved battle is offered the update, and keeps units whose troop type has gone") {
    workspace::Document& document = driver->editor.document();
    document.save(scratch.path("saved.battle.json"));
    document.close();
    scratch.write("club.json", "{\"cut\": ");
    document.open(scratch.path("saved.battle.json"));
    REQUIRE(eventually([&] { return shown_button(driver->window, "Edit Ruleset"); }));

    scratch.write("club.json", R"({"name": "Bare", "types": {"horde": {"base": {"width": 20, "depth": 20}}},
                                   "formations": {"line": {"shape": "grid"}}})");
    REQUIRE(eventually([&] { return shown_button(driver->window, "Review the update"); }));
    CHECK(driver->editor.ruleset().name == "Club rules");
    QString effects;
    driver->dialog([&] { shown_button(driver->window, "Review the update")->click(); },
                   [&](QDialog& dialog) {
                       effects = rows_of(dialog);
                       dialog.accept();
                   });
    CHECK(effects.contains("Appears: Bare has no troop type \"infantry\""));
    CHECK(driver->editor.battle().units.size() == 3);
    CHECK(driver->editor.report().findings.at(0).code == code::unknown_id);
    CHECK(eventually([&] { return !shown_button(driver->window, "Review the update"); }));
}

} // namespace sandtable::support
