#pragma once

#include "sandtable/gui/file_commands.hpp"
#include "sandtable/gui/main_window.hpp"
#include "sandtable/gui/widgets.hpp"
#include "support/catch.hpp"

#include <QTemporaryDir>
#include <QTreeWidget>

namespace sandtable::gui {

/// The real window, and a user's hands.
struct Desk {
    /// Opens two human units 2 cm apart in Maud's brigade, a third that is in none, and an enemy.
    Desk();
    explicit Desk(const QString& example);

    QTemporaryDir folder;
    MainWindow window;
    Editor& editor = window.editor();
    TableView& table = window.table();

    template <class Widget>
    [[nodiscard]] static Widget& part(const QObject& of, const QString& name = {}) {
        auto* found = of.findChild<Widget*>(name);
        REQUIRE(found);
        return *found;
    }
    [[nodiscard]] QTreeWidget& tree() const { return part<QTreeWidget>(window, "order-of-battle"); }
    /// The middle of the row with that text, in the tree's viewport.
    [[nodiscard]] QPoint row(const QString& text) const;
    [[nodiscard]] QPoint pixel(Vec point) const { return table.viewport().to_screen(point).toPoint(); }
    [[nodiscard]] const Unit& unit(const std::string& id) const;
    [[nodiscard]] Ids codes() const;
    [[nodiscard]] QString verdict() const;

    /// Presses at `from` and moves to `to`, leaving the button down.
    static void hold(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    static void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void drag(Vec from, Vec to, Qt::KeyboardModifiers modifiers = {}) {
        drag(table, pixel(from), pixel(to), modifiers);
    }
    void click(Vec at, Qt::KeyboardModifiers modifiers = {});
    /// Sends a key to whatever has the focus.
    void key(Qt::Key which, Qt::KeyboardModifiers modifiers = {});
    /// Replaces what is in a field by typing.
    static void type(QWidget& field, const QString& text);
    /// Does `open`, which must show a modal dialog, and then `use` on that; it is cancelled if it is still open.
    void dialog(const std::function<void()>& open, const std::function<void(QWidget&)>& use);
    void activate();
};

} // namespace sandtable::gui
