#pragma once

#include "gui/sheet/turn_sheet.hpp"

namespace sandtable::gui {

/// The turn sheet's page for reinforcements that are due.
void fill_arrivals(SheetPage& page, const play::Decision& decision);
/// Has the table show where they would come on, for as long as that page is in view.
void add_arrival_ghosts(MainWindow& window);

} // namespace sandtable::gui
