#include "gui/driver.hpp"
#include "sandtable/io/comparison.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"
#include "support/straggler.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QCheckBox>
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
namespace {

const std::string club_rules = R"({
  "extends": "fantasy-warlord",
  "command": {"brigade": {"unit_distance": "5 cm"}},
  "name": "Club rules"
})";

std::string club_rules_at(const char* distance) {
    return QString::fromStdString(club_rules).replace("5 cm", distance).toStdString();
}

QString rows_of(const QWidget& owner, const QString& name = {}) {
    const auto* list = owner.findChild<QListWidget*>(name);
    QStringList rows;
    for (int row = 0; row < list->count(); ++row) {
        rows << list->item(row)->text();
    }
    return rows.join('\n');
}

/// The window, with the straggler's battle open under the club's rules.
struct RulesetEditing {
    Scratch scratch;
    QString rules = scratch.write("club.json", club_rules);
    std::unique_ptr<Driver> driver;
    QWidget* editor = nullptr;
    QPlainTextEdit* text = nullptr;

    RulesetEditing() { start("club.json"); }
    ~RulesetEditing() {
        driver.reset();
        QDir(QDir::cleanPath(io::user_ruleset_folder() + "/../ruleset-drafts")).removeRecursively();
        QDir(io::user_ruleset_folder()).removeRecursively();
    }

    void start(const std::string& ruleset) {
        driver.reset();
        driver = std::make_unique<Driver>();
        driver->editor.document().open(scratch.write("a.battle.json", straggler_battle(ruleset)));
    }
    void open_editor() {
        part<QAction>(driver->window, "edit-ruleset").trigger();
        editor = driver->window.findChild<QWidget*>("ruleset-editor");
        REQUIRE(editor);
        text = editor->findChild<QPlainTextEdit*>("ruleset-text");
    }
    void type_over(const QString& old, const QString& typed) const {
        auto* search = editor->findChild<QLineEdit*>("ruleset-search");
        search->clear();
        QTest::keyClicks(search, old);
        REQUIRE(text->textCursor().selectedText() == old);
        QTest::keyClicks(text, typed);
    }
    void trigger(const QString& name) const { editor->findChild<QAction*>(name)->trigger(); }
    [[nodiscard]] bool comes_to_list(const QString& name, const QString& words) const {
        return eventually([&] { return rows_of(*editor, name).contains(words); });
    }
    template <class Widget>
    [[nodiscard]] Widget& widget(const QString& name) const {
        return part<Widget>(*editor, name);
    }
    void show_tab_with(const QString& name) const {
        auto* tabs = editor->findChild<QTabWidget*>();
        for (int i = 0; i < tabs->count(); ++i) {
            if (tabs->widget(i)->findChild<QWidget*>(name)) {
                tabs->setCurrentIndex(i);
            }
        }
    }
    [[nodiscard]] QString card(int number) const {
        return editor->findChildren<QLabel*>("gallery-text").at(number)->text();
    }
    [[nodiscard]] bool legal() const { return driver->editor.report().legal(); }
};

} // namespace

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
    CHECK(grid->item(11, 0));
    CHECK_FALSE(grid->item(0, 11));
}

TEST_CASE_METHOD(RulesetEditing, "the gallery has a width and states, and shows rows and clouds") {
    open_editor();
    widget<QSpinBox>("gallery-files").setValue(4);
    CHECK(card(0).contains("4 wide and 4 deep"));
    CHECK(card(0).contains("Rank bonus +3"));
    part<QCheckBox>(*widget<QSpinBox>("gallery-files").parentWidget()->parentWidget(), "sample-disordered").click();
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

TEST_CASE_METHOD(RulesetEditing, "the inherited rule follows the cursor, and overriding it changes nothing yet") {
    open_editor();
    show_tab_with("inherited-rule");
    type_over("5 cm", "8 cm");
    CHECK(widget<QPlainTextEdit>("inherited-rule").toPlainText().contains("\"unit_distance\": \"5 cm\""));
    auto& button = widget<QAbstractButton>("override-rule");
    button.click();
    CHECK_FALSE(button.isEnabled());
    auto& tree = widget<QTreeWidget>("inherited-rules");
    tree.setCurrentItem(tree.findItems("attacked-in-flank", Qt::MatchRecursive).at(0));
    button.click();
    CHECK_THAT(text->toPlainText().toStdString(),
               mentions("\"leader_distance\": \"5 cm\"") && mentions("has_flanks && ") && !mentions("origin"));

    const auto mine = io::parse_ruleset(text->toPlainText().toStdString(), rules);
    const auto changes = io::changed_rules(*io::load_ruleset("fantasy-warlord"), *mine);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].after == "\"8 cm\"");
    CHECK(mine->events.find("attacked-in-flank")->citation.origin == Origin::Book);
    text->undo();
    CHECK_FALSE(text->toPlainText().contains("attacked-in-flank"));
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
    part<QSpinBox>(*modifiers.parentWidget()->parentWidget(), "sample-nerve").setValue(2);
    CHECK(holds() == "30 in 36");
    part<QCheckBox>(*modifiers.parentWidget()->parentWidget(), "sample-disordered").click();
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
