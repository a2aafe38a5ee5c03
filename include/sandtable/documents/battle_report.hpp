#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/progress.hpp"

#include <QByteArray>

namespace sandtable::documents {

/// One HTML file that needs no other: the armies, then each turn's map, with arrows for its moves, and its log.
/// Needs a QGuiApplication.
[[nodiscard]] QByteArray battle_report(const Game& game, LengthUnit unit, const Progress& progress = [](double) {});

} // namespace sandtable::documents
