#pragma once

#include "sandtable/play/ordering.hpp"
#include "sandtable/render/map.hpp"

namespace sandtable::render {

/// An arrow along the way that a unit's orders would take it.
void paint_order_path(QPainter& painter, const Map& map, const play::OrderPath& path);

} // namespace sandtable::render
