#pragma once

#include "sandtable/model/battle.hpp"

#include <QString>

class QWidget;

namespace sandtable::gui {

/// Reviews a game in a window of its own, which leaves the open battle alone. It may be saved as a battle.
void show_in_viewer(QWidget& parent, const Game& game, const QString& title);

} // namespace sandtable::gui
