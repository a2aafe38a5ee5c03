#pragma once

namespace sandtable::gui {

class MainWindow;

enum class Printout { Pack, Sheet, Trays, Stands, Roster, Cards, Reference, Markers };

/// Previews the club pack or any one paper, and prints it or saves it as a PDF.
void preview_printing(MainWindow& window, Printout first = Printout::Pack);

} // namespace sandtable::gui
