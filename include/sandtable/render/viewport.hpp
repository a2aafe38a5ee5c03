#pragma once

#include "sandtable/geometry/box.hpp"

#include <QPolygonF>
#include <QRectF>

namespace sandtable::render {

/// The one transform between the table's millimetres and a surface's device-independent pixels.
struct Viewport {
    Vec origin;       ///< The point of the table at the surface's top left.
    double scale = 1; ///< Pixels to the millimetre.
    QSizeF size;
    bool operator==(const Viewport&) const = default;

    /// Shows all of `area`, centred, with at least `margin` pixels round it.
    [[nodiscard]] static Viewport fitting(const Bounds& area, QSizeF surface, double margin) {
        const Size extent = area.grown(0.5).size();
        const double scale = std::min(std::max(1.0, surface.width() - 2 * margin) / extent.width,
                                      std::max(1.0, surface.height() - 2 * margin) / extent.depth);
        return {area.centre() - Vec{surface.width(), surface.height()} * (0.5 / scale), scale, surface};
    }

    [[nodiscard]] QPointF to_screen(Vec point) const {
        return {(point.x - origin.x) * scale, (point.y - origin.y) * scale};
    }
    [[nodiscard]] QRectF to_screen(const Bounds& area) const { return {to_screen(area.low), to_screen(area.high)}; }
    [[nodiscard]] QPolygonF to_screen(const Box& box) const {
        const auto corners = box.corners();
        return QPolygonF({to_screen(corners[0]), to_screen(corners[1]), to_screen(corners[2]), to_screen(corners[3])});
    }
    [[nodiscard]] Vec to_table(QPointF point) const { return origin + Vec{point.x(), point.y()} * (1 / scale); }
    [[nodiscard]] Bounds visible() const { return {origin, to_table({size.width(), size.height()})}; }
};

} // namespace sandtable::render
