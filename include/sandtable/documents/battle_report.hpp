#pragma once

#include "sandtable/model/battle.hpp"

#include <QByteArray>

namespace sandtable::documents {

/// One HTML file that needs no other: the armies, then each turn's map, with arrows for its moves, and its log.
/// Needs a QGuiApplication.
[[nodiscard]] QByteArray battle_report(const Game& game, LengthUnit unit);

} // namespace sandtable::documents
