#include "gui/shell/menu_actions.hpp"

namespace sandtable::gui {

MenuActions::MenuActions(MainWindow& owner) : window(owner) {}

} // namespace sandtable::gui
