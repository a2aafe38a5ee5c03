#pragma once

#include <QWidget>

namespace sandtable::gui {

/// Shows a page of docs/, which is built into the program, in a window that the owner keeps.
void show_guide(QWidget& owner, const QString& page);

} // namespace sandtable::gui
