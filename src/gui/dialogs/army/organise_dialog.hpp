#pragma once

namespace sandtable::gui {

class MainWindow;

/// Searches for the brigades that take in the most units, and offers them.
void organise_brigades(MainWindow& window);

} // namespace sandtable::gui
