#pragma once

namespace sandtable::gui {

class MainWindow;

enum class Printout { Sheet, Trays, Stands, Roster, Reference, Markers };

/// Previews the set-up sheet, movement trays or paper stands, and prints them or saves them as a PDF.
void preview_printing(MainWindow& window, Printout first = Printout::Sheet);

} // namespace sandtable::gui
