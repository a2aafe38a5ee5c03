#pragma once

#include "sandtable/model/battle.hpp"

#include <QString>

namespace sandtable::render {

inline constexpr int usual_export_width = 1800;

/// Writes the whole table as PNG, SVG or PDF, by the path's ending. Needs a QGuiApplication. Throws io::FileError.
void export_map(const Game& game, const QString& path, int width, LengthUnit unit);

} // namespace sandtable::render
