#include "sandtable/gui/main_window.hpp"
namespace sandtable::gui {
void install_editing(MainWindow& /*window*/) {}
void install_army(MainWindow& /*window*/) {}
void install_arranging(MainWindow& /*window*/) {}
void install_terrain(MainWindow& /*window*/) {}
} // namespace sandtable::gui
