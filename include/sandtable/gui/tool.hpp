#pragma once

#include "sandtable/render/map.hpp"

#include <QString>

class QKeyEvent;

namespace sandtable::gui {

struct Pointer {
    QPointF screen; ///< In the table view's pixels.
    Vec table;
    Qt::KeyboardModifiers modifiers;
    bool pressed = false; ///< The left button is down.
};

/// The one thing that the left button and the keys do on the table. It owns its hint and its overlay; panning and
/// zooming are the view's own. The view repaints after every call.
class Tool {
public:
    virtual ~Tool() = default;

    [[nodiscard]] virtual QString hint() const = 0;
    [[nodiscard]] virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }
    virtual void press(const Pointer& /*pointer*/) {}
    /// Also with no button down.
    virtual void move(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    virtual void double_click(const Pointer& pointer) { press(pointer); }
    /// True if it used the key.
    virtual bool key(const QKeyEvent& /*event*/) { return false; }
    /// Escape, undo or another tool: gives up the gesture under way. False if there was none, which ends the tool.
    virtual bool cancel() { return false; }
    virtual void paint(QPainter& /*painter*/, const render::Map& /*map*/) const {}
};

} // namespace sandtable::gui
