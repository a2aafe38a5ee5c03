#pragma once

#include "sandtable/geometry/length.hpp"

#include <QFont>

#include <vector>

namespace sandtable::render {

/// The smallest length of at least `least` millimetres that is a round number in the unit.
[[nodiscard]] double round_step(LengthUnit unit, double least);
/// The multiples of `step` from `from` to `to`.
[[nodiscard]] std::vector<double> multiples(double step, double from, double to);
/// The map's font, sized in the viewport's pixels so that it is the same on every surface.
[[nodiscard]] QFont map_font(int pixels, QFont::Weight weight = QFont::Normal);

} // namespace sandtable::render
