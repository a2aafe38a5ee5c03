#pragma once

namespace sandtable::gui {

class MainWindow;

/// Forms brigades and finds places for the reserves, showing each plan on the table. What is taken is one step.
void deploy_armies(MainWindow& window);

} // namespace sandtable::gui
