#pragma once

#include "sandtable/render/map.hpp"

// The small lettered markers on pieces, and in the legend.
namespace sandtable::render {

[[nodiscard]] QSizeF counter_size(const QString& text);
/// Returns the area that it covers.
QRectF paint_counter(QPainter& painter, QPointF centre, const QString& text, const QColor& fill = colours::gold,
                     const QColor& text_colour = colours::ink);

} // namespace sandtable::render
