#include "sandtable/gui/main_window.hpp"

namespace sandtable::gui {

void install_armies(MainWindow& /*window*/) {}

} // namespace sandtable::gui
