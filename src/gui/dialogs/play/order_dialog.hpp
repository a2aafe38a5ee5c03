#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks which of the ruleset's orders the selected units are given.
void ask_order(MainWindow& window);

} // namespace sandtable::gui
