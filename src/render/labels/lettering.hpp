#pragma once

#include "sandtable/render/map.hpp"

// How text is put on the map: with a halo, or on a pill.
namespace sandtable::render {

inline const QColor halo_colour(0xd3, 0xda, 0xb9);
inline constexpr double halo_width = 3;
inline constexpr double counter_height = 13;

/// Writes in the painter's font, with a pale edge that parts the letters from whatever lies under them.
void write_with_halo(QPainter& painter, QPointF baseline, const QString& text, const QColor& colour);

/// A counter is a small lettered marker, in a piece's label or in the legend.
[[nodiscard]] QSizeF counter_size(const QString& text);
void paint_counter(QPainter& painter, QPointF corner, const QString& text, const QColor& fill = colours::gold,
                   double rounding = counter_height / 2);

/// What `paint_tag` covers.
[[nodiscard]] QRectF tag_area(const QPainter& painter, const Viewport& view, QPointF centre, const QString& text);

} // namespace sandtable::render
