#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks which finding the umpire lets stand, or no longer does.
void ask_acceptance(MainWindow& window);

} // namespace sandtable::gui
