#pragma once

namespace sandtable::gui {

class MainWindow;

/// Finds places on the table for the pieces in reserve, and offers them.
void deploy_reserves(MainWindow& window);

} // namespace sandtable::gui
