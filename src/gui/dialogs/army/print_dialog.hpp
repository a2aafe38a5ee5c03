#pragma once

namespace sandtable::gui {

class MainWindow;

/// Previews the set-up sheet, movement trays or paper stands, and prints them or saves them as a PDF.
void preview_printing(MainWindow& window);

} // namespace sandtable::gui
