#pragma once

#include <QString>

namespace sandtable::gui {

class MainWindow;

/// Names the units that are about to leave a brigade for good, if any are. False if the umpire goes back.
[[nodiscard]] bool confirm_leavers(MainWindow& window, const QString& step, const Action& action);

} // namespace sandtable::gui
