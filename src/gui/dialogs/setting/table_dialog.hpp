#pragma once

namespace sandtable::gui {

class MainWindow;

/// Makes a whole table from a theme or from the user's own pieces, showing each on the table. What is taken is one
/// step.
void make_a_table(MainWindow& window);

} // namespace sandtable::gui
