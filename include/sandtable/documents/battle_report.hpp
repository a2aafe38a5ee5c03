#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/rules/views.hpp"

#include <QByteArray>

namespace sandtable::documents {

/// One HTML file that needs no other: the armies, then each turn's map, with arrows for its moves, and its log.
/// Needs a QGuiApplication.
[[nodiscard]] QByteArray
battle_report(const rules::Handout& handout, LengthUnit unit, const Progress& progress = [](double) {});

} // namespace sandtable::documents
