#pragma once

#include "sandtable/model/action.hpp"

#include <QString>

namespace sandtable::gui {

class MainWindow;

/// Names the units that are about to leave a brigade for good and, if the turn ends, the errors that still stand.
/// False if there are any and the umpire goes back.
[[nodiscard]] bool confirm_leavers(MainWindow& window, const QString& step, const Actions& actions);

} // namespace sandtable::gui
