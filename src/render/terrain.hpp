#pragma once

#include "sandtable/render/map.hpp"

namespace sandtable::render {

void paint_terrain(QPainter& painter, const Map& map, const Terrain& terrain);

} // namespace sandtable::render
