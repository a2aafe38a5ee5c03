#pragma once

#include "sandtable/render/map.hpp"

#include <QPainter>

namespace sandtable::gui {

/// How far the handle that turns a stand is from its front, in pixels.
inline constexpr double stand_handle_pixels = 22;

/// Over a unit: the formations that its stands make, or that they make none.
void paint_stands_verdict(QPainter& painter, const render::Map& map, std::size_t unit);
[[nodiscard]] QPointF place_of_stands_verdict(const render::Viewport& view, const UnitReport& unit);
void outline_stand(QPainter& painter, const render::Map& map, const Box& box);

} // namespace sandtable::gui
