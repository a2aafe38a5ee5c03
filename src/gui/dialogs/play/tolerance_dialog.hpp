#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks how far stands set by hand may be off and still touch, or make a formation.
void ask_tolerance(MainWindow& window);

} // namespace sandtable::gui
