#pragma once

#include "gui/sheet/turn_sheet.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "support/catch.hpp"

#include <QAbstractButton>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTimerEvent>
#include <QTreeWidget>

namespace sandtable::support {

/// The child with that object name, or the first of its class.
template <class Widget>
Widget& part(const QObject& parent, const QString& name = {}) {
    auto* found = parent.findChild<Widget*>(name);
    INFO(name.toStdString());
    REQUIRE(found);
    return *found;
}

/// Whether the label or button with that object name has these words in it.
[[nodiscard]] bool reads(const QWidget& parent, const QString& label, const QString& words);
/// The visible button whose text begins so, or null.
[[nodiscard]] QAbstractButton* shown_button(const QWidget& parent, const QString& text);
/// Clicks the button with that object name or, failing that, the visible one whose text begins so.
void press(const QWidget& parent, const QString& button);
/// Replaces what is in a field by typing.
void type_into(QWidget& field, const QString& text);
void type_into(const QWidget& parent, const QString& field, const QString& text);

/// Moves the pointer over a widget with these buttons down.
void move_mouse(QWidget& widget, QPoint to, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers = {});
/// Presses at `from` and moves to `to`, leaving the button down.
void hold_mouse(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
void drag_mouse(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});

/// Runs the event loop until something is so. The time limit only stops a failing test from hanging.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
/// What `fire_timers` sends, where the clock would send a plain QTimerEvent.
struct PauseEvent : QTimerEvent {
    using QTimerEvent::QTimerEvent;
};
/// Fires at once every timer that is waiting among the object's children, as if the user had paused.
void fire_timers(const QObject& parent);

struct BattleText {
    std::string json;
};

/// Two human units 2 cm apart in Maud's brigade, a third that is in none, and an enemy.
[[nodiscard]] BattleText small_battle();

/// The real window, worked as a user would.
struct Driver {
    /// What the user does in one modal dialog.
    using DialogUse = std::function<void(QDialog&)>;

    /// With no battle open.
    Driver();
    explicit Driver(const Game& game);
    Driver(const QString& ruleset, Battle battle);
    /// Writes the battle to a file in `folder`, and opens that.
    explicit Driver(const BattleText& battle);

    QTemporaryDir folder;
    gui::MainWindow window;
    gui::Editor& editor = window.editor();
    gui::TableView& table = window.table();
    gui::MenuActions& commands = window.commands();
    gui::TurnSheet& sheet = *window.panels().sheet;

    [[nodiscard]] QTreeWidget& tree() const;
    /// The middle of the row with that text, in the viewport of the order of battle.
    [[nodiscard]] QPoint row(const QString& text) const;
    [[nodiscard]] QPoint pixel(Vec point) const { return table.viewport().to_screen(point).toPoint(); }
    [[nodiscard]] const Unit& unit(const std::string& id) const;
    /// The code of each finding.
    [[nodiscard]] Ids codes() const;
    [[nodiscard]] QString verdict() const;

    void click(Vec at, Qt::KeyboardModifiers modifiers = {});
    void drag(Vec from, Vec to, Qt::KeyboardModifiers modifiers = {});
    /// Sends a key to whatever has the focus.
    void key(Qt::Key which, Qt::KeyboardModifiers modifiers = {});
    /// Types the value, if any, into whatever has the focus, and presses Enter.
    void enter(const QString& value = {});
    /// Clicks a button that opens a menu, and picks the entry that begins so.
    void choose_from(const QString& button, const QString& entry);
    /// Runs the command with that object name, which must be enabled and open exactly these dialogs.
    void command(const QString& name, const std::vector<DialogUse>& uses = {});
    /// Does `open`, which must show exactly these modal dialogs, one after another. One that is left open is cancelled.
    void dialogs(const std::function<void()>& open, const std::vector<DialogUse>& uses);
    void dialog(const std::function<void()>& open, const DialogUse& use) { dialogs(open, {use}); }
    /// Gives the window the keyboard.
    void activate();
};

void confirm(QDialog& dialog);
/// What the top bar says is under way.
[[nodiscard]] QString shown_phase(const Driver& driver);
/// Whether a label or button that is in view has these words.
[[nodiscard]] bool shows(const QWidget& parent, const QString& words);
/// The lines of To Do on the Table.
[[nodiscard]] QStringList to_do(const Driver& driver);
/// Whether the present turn's log has these words.
[[nodiscard]] bool logged(const Driver& driver, std::string_view words);

} // namespace sandtable::support
