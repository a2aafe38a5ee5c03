#pragma once

#include "sandtable/render/map.hpp"

#include <QPainter>
#include <QString>
#include <Qt>

class QKeyEvent;

namespace sandtable::gui {

struct Pointer {
    QPointF screen; ///< In the table view's pixels.
    Vec table;
    Qt::KeyboardModifiers modifiers;
    bool pressed = false; ///< The left button is down.
};

/// Handles the left mouse button and the keys on the table. One tool is active at a time; the view itself pans and
/// zooms. After each call the view repaints, and asks again for the status text and the cursor.
class Tool {
public:
    virtual ~Tool() = default;

    /// What the status bar says while the tool is active.
    [[nodiscard]] virtual QString status_text() const = 0;
    [[nodiscard]] virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

    /// Whether the table has its rulers and grid while the tool is active.
    [[nodiscard]] virtual bool wants_rulers() const { return true; }

    /// Called when the left button goes down.
    virtual void mouse_pressed(const Pointer& /*pointer*/) {}
    /// Called when the pointer moves, whether or not the button is down.
    virtual void mouse_moved(const Pointer& /*pointer*/) {}
    /// Called when the left button comes up, even if the gesture was cancelled meanwhile.
    virtual void mouse_released(const Pointer& /*pointer*/) {}
    /// Called in place of the second press of a double click.
    virtual void mouse_double_clicked(const Pointer& pointer) { mouse_pressed(pointer); }
    /// Called before a key is looked up among the commands' shortcuts. Return true to get it in `key_pressed` instead.
    [[nodiscard]] virtual bool overrides_shortcut(const QKeyEvent& /*event*/) const { return false; }
    /// Called for keys other than Space, Escape and Menu. Return true if the key was used.
    virtual bool key_pressed(const QKeyEvent& /*event*/) { return false; }
    /// Called on Escape, when another tool takes over, and when a command interrupts a preview. Give up the gesture
    /// under way and return true; if there was none return false, and Escape ends the tool.
    virtual bool cancel() { return false; }
    /// Called when the keyboard goes elsewhere.
    virtual void focus_lost() {}
    /// Called after every step, undo and redo. What a gesture remembers of the battle may no longer be so.
    virtual void battle_changed() { cancel(); }
    /// The points of the screen at which `paint` draws what must hide no name.
    [[nodiscard]] virtual QList<QLineF> keep_off() const { return {}; }
    /// Called on each repaint, to draw over the pieces.
    virtual void paint(QPainter& /*painter*/, const render::Map& /*map*/) const {}
};

} // namespace sandtable::gui
