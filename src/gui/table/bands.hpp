#pragma once

#include "sandtable/render/map.hpp"

#include <functional>

namespace sandtable::gui {

using BandPainter = std::function<void(QPainter&, const QRect& band)>;

/// Paints an area of an image of the view. A large one is cut into bands, which other threads paint at the same time.
/// The painter is in the view's coordinates, and is clipped to the band.
void paint_in_bands(QImage& image, const QRect& area, const BandPainter& paint);
/// Paints only as much of the map as lies within `margin` pixels of the band.
void paint_near(QPainter& painter, const render::Map& map, const QRect& band, int margin,
                void (&paint)(QPainter&, const render::Map&));

} // namespace sandtable::gui
