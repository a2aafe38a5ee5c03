#pragma once

#include <QWheelEvent>

namespace sandtable::gui {

/// A field that the mouse wheel scrolls past instead of changing, unless it has the focus.
template <class Field>
class Steady final : public Field {
public:
    Steady() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Field::wheelEvent(event) : event->ignore(); }
};

} // namespace sandtable::gui
