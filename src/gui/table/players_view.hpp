#pragma once

#include <QWidget>

namespace sandtable::gui {

class MainWindow;

/// The players' window, for a second screen. It is not shown yet, and belongs to the main window.
[[nodiscard]] QWidget* make_players_view(MainWindow& window);

} // namespace sandtable::gui
