#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks how many bases the selected unit has lost, or whether the selected character is killed.
void ask_losses(MainWindow& window);

} // namespace sandtable::gui
