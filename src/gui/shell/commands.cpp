#include "gui/shell/commands.hpp"

namespace sandtable::gui {

Commands::Commands(MainWindow& owner) : window(owner) {}

} // namespace sandtable::gui
