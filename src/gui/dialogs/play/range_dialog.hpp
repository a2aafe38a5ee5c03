#pragma once

#include <optional>

namespace sandtable::gui {

class MainWindow;

/// Asks for the distance at which to outline the selected pieces. Left empty, it unsets `range`.
void ask_range(MainWindow& window, std::optional<double>& range);

} // namespace sandtable::gui
