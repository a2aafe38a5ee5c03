#pragma once

namespace sandtable::gui {

class MainWindow;

/// Asks for an event, a compulsory move or a test for the selected piece or, with none selected, for a side. True if a
/// compulsory move was made.
bool ask_what_happened(MainWindow& window);

} // namespace sandtable::gui
