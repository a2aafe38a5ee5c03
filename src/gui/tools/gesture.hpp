#pragma once

#include "gui/tools/tool.hpp"
#include "sandtable/model/action.hpp"

#include <QCoreApplication>
#include <QPainter>
#include <Qt>

namespace sandtable::gui {

/// One drag, from the press to the release. It only previews; the tool commits what it last proposed.
class Gesture {
    Q_DECLARE_TR_FUNCTIONS(Gesture)

public:
    virtual ~Gesture() = default;
    /// Called on each move of the pointer, to set `actions` and the texts.
    virtual void drag(const Pointer& /*pointer*/) {}
    /// Whether the key does something during the drag. If so, `press` is called and then `drag`.
    [[nodiscard]] virtual bool takes(int /*key*/) const { return false; }
    virtual void press(int /*key*/, const Pointer& /*pointer*/) {}
    /// Called on release, before the actions are performed.
    virtual void finish(const Pointer& /*pointer*/) {}
    virtual void paint(QPainter& /*painter*/, const render::Map& /*map*/) const {}

    QString step;    ///< Its name in the history.
    Actions actions; ///< What releasing now would do.
    QString label;   ///< Shown beside the pointer.
    QString status_text;
    bool shows_cost = false; ///< What the pieces have spent of their move goes under the label.
};

/// A grip on the selection that starts a gesture.
struct Handle {
    enum class Look { Round, Square, Diamond, Faint };
    QPointF at;
    Look look = Look::Round;
    QString status_text;
    std::function<std::unique_ptr<Gesture>(const Pointer&)> start;
    std::function<void()> double_click;
};

/// Whether the key that turns snapping off is down.
[[nodiscard]] inline bool unsnapped(const Pointer& pointer) {
    return pointer.modifiers.testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

/// Whether the key is down that lets a drag go past where the rules would stop it.
[[nodiscard]] inline bool goes_past(const Pointer& pointer) {
    return pointer.modifiers.testFlag(Qt::ShiftModifier);
}
/// An angle in whole degrees, drawn to the nearest 15 when close, unless snapping is off.
[[nodiscard]] double snapped_angle(double degrees, const Pointer& pointer);

} // namespace sandtable::gui
