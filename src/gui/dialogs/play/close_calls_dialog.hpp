#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks what the tape says of each distance that is too close to call.
void ask_close_calls(MainWindow& window);

} // namespace sandtable::gui
