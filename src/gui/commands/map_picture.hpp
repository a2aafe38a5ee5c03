#pragma once

#include "gui/shell/main_window.hpp"

namespace sandtable::gui {

/// Lays the picture in a file under the table, as large as fits, to be moved and scaled by hand.
void lay_map_picture(MainWindow& window, const QString& path);

} // namespace sandtable::gui
