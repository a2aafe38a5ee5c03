#pragma once

#include <QWheelEvent>
#include <Qt>

namespace sandtable::gui {

/// A field that the mouse wheel scrolls past instead of changing, unless it has the focus.
template <class Field>
class IgnoresWheel final : public Field {
public:
    IgnoresWheel() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Field::wheelEvent(event) : event->ignore(); }
};

} // namespace sandtable::gui
