#pragma once

#include "gui/shell/main_window.hpp"

namespace sandtable::gui {

/// Asks for the corners of a rectangle in the photograph, and lays it under the table at true scale.
void lay_photograph(MainWindow& window, const QString& path);

} // namespace sandtable::gui
