#include "sandtable/gui/main_window.hpp"

namespace sandtable::gui {

void install_designer(MainWindow& /*window*/) {}

} // namespace sandtable::gui
