#pragma once

#include "sandtable/render/map.hpp"

#include <QPainter>

namespace sandtable::gui {

void paint_pinned_measures(QPainter& painter, const render::Map& map);
/// A unit's front, flank and rear arcs, and on each enemy the arc that it is in.
void paint_arcs(QPainter& painter, const render::Map& map, std::size_t unit);
/// The outline at a distance from each of the pieces.
void paint_range(QPainter& painter, const render::Map& map, const Ids& ids, double range);

} // namespace sandtable::gui
