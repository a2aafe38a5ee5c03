#pragma once

#include <QImage>

#include <functional>

namespace sandtable::render {

using BandPainter = std::function<void(QPainter&, const QRect& band)>;

/// Paints an area of an image of the view. A large one is cut into bands, which other threads paint at the same time.
/// The painter is in the view's coordinates, and is clipped to the band.
void paint_in_bands(QImage& image, const QRect& area, const BandPainter& paint);

} // namespace sandtable::render
