#pragma once

namespace sandtable::gui {

class MainWindow;

/// Lists what the mouse does on the table, and every command that has a key.
void show_shortcuts(MainWindow& window);

} // namespace sandtable::gui
