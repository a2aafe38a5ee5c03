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
    Vec right{1, 0}; ///< The way of the table that runs to the surface's right. It is along one of the table's edges.
    bool operator==(const Viewport&) const = default;

    /// Shows all of `area`, centred, with at least `margin` pixels round it.
    [[nodiscard]] static Viewport fitting(const Bounds& area, QSizeF surface, double margin) {
        const Size extent = area.grown(0.5).size();
        const double scale = std::min(std::max(1.0, surface.width() - 2 * margin) / extent.width,
                                      std::max(1.0, surface.height() - 2 * margin) / extent.depth);
        return {area.centre() - Vec{surface.width(), surface.height()} * (0.5 / scale), scale, surface};
    }

    /// A way on the table, as it points on the surface.
    [[nodiscard]] Vec turn(Vec way) const { return {dot(way, right), cross(right, way)}; }
    [[nodiscard]] QPointF to_screen(Vec point) const {
        const Vec offset = turn(point - origin);
        return {offset.x * scale, offset.y * scale};
    }
    [[nodiscard]] QRectF to_screen(const Bounds& area) const {
        const QRectF between(to_screen(area.low), to_screen(area.high));
        return area.empty() ? between : between.normalized();
    }
    [[nodiscard]] QPolygonF to_screen(const Box& box) const {
        const auto corners = box.corners();
        return QPolygonF({to_screen(corners[0]), to_screen(corners[1]), to_screen(corners[2]), to_screen(corners[3])});
    }
    [[nodiscard]] Vec to_table(QPointF point) const {
        return origin + (right * point.x() + Vec{-right.y, right.x} * point.y()) * (1 / scale);
    }
    [[nodiscard]] Bounds to_table(const QRectF& area) const {
        const Vec one = to_table(area.topLeft());
        const Vec other = to_table(area.bottomRight());
        return {{std::min(one.x, other.x), std::min(one.y, other.y)},
                {std::max(one.x, other.x), std::max(one.y, other.y)}};
    }
    [[nodiscard]] Bounds visible() const { return to_table(QRectF({}, size)); }
};

} // namespace sandtable::render
