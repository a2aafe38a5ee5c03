#pragma once

#include "gui/shell/editor.hpp"

// The selected piece's move, fights and enemies in words. Each is empty where there is nothing to say.
namespace sandtable::gui {

/// What the piece has spent and who would fight, in a line that follows a drag.
[[nodiscard]] QString running_cost(const Editor& editor);
/// The same for the inspector, with the enemies that it can see, shoot or reach.
[[nodiscard]] QString outlook_summary(const Editor& editor);

} // namespace sandtable::gui
