#pragma once

#include "gui/sheet/turn_sheet.hpp"

// What the window shows of the computer.
namespace sandtable::gui {

/// The sheet's page while it thinks, is paused, or needs what nobody may be asked for.
void fill_computers_go(SheetPage& page);
/// Its orders that have been revealed, with their reasons.
void add_computers_orders(SheetPage& page);
/// For the status bar: says that it is thinking, and offers to hurry it.
[[nodiscard]] QWidget* thinking_sign(Opponent& opponent);

} // namespace sandtable::gui
