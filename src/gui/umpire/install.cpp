#include "sandtable/gui/main_window.hpp"

namespace sandtable::gui {

void install_umpire(MainWindow& /*window*/) {}

} // namespace sandtable::gui
