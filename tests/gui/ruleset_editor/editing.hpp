#pragma once

#include "gui/driver.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "support/scratch.hpp"
#include "support/straggler.hpp"

#include <QAction>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTest>

namespace sandtable::support {

inline const std::string club_rules = R"({
  "extends": "fantasy-warlord",
  "command": {"brigade": {"unit_distance": "5 cm"}},
  "name": "Club rules"
})";

inline std::string club_rules_at(const char* distance) {
    return QString::fromStdString(club_rules).replace("5 cm", distance).toStdString();
}

inline QString rows_of(const QWidget& owner, const QString& name = {}) {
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

} // namespace sandtable::support
