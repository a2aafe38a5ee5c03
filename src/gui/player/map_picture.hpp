#pragma once

#include "sandtable/gui/main_window.hpp"

namespace sandtable::gui {

/// Adds the commands for a map picture under the table to the Terrain menu.
void install_map_picture(MainWindow& window);

/// Lays the picture in a file under the table, as large as fits, and asks for two points to scale it by.
void lay_map_picture(MainWindow& window, const QString& path);

} // namespace sandtable::gui
