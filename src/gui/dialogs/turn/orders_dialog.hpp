#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks for the orders of the units that may be given any, beginning with the selected ones. False if the umpire backs
/// out.
bool ask_orders(MainWindow& window);

} // namespace sandtable::gui
