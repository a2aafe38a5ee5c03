#pragma once

#include "sandtable/model/battle.hpp"

#include <QString>

namespace sandtable::gui {

class MainWindow;

/// Asks about an army list and adds it to the battle. `name` is its file's, or says where else it came from.
void import_list(MainWindow& window, const std::function<QByteArray()>& source, const QString& name);
/// The same for a side of another battle.
void import_side(MainWindow& window, const Game& other, const QString& name);

} // namespace sandtable::gui
