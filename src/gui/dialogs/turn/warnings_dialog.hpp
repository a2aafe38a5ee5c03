#pragma once

#include "sandtable/model/action.hpp"

#include <QString>

namespace sandtable::gui {

class MainWindow;

/// Says what could not be put right after the actions. False if there is any such thing and the umpire goes back.
[[nodiscard]] bool confirm_warnings(MainWindow& window, const QString& step, const Actions& actions);

} // namespace sandtable::gui
