#pragma once

#include <QStringList>

namespace sandtable::gui {

class MainWindow;

/// Reads photographs of the table, or a close-up, and shows what they would change.
void read_photographs(MainWindow& window, QStringList paths);

} // namespace sandtable::gui
