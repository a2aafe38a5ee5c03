#pragma once

#include "sandtable/vision/tags.hpp"

#include <QTransform>

#include <optional>

namespace sandtable::vision {

/// The change of perspective that takes four corners to four others, if there is one.
[[nodiscard]] inline std::optional<QTransform> transform_between(const Quad& from, const Quad& to) {
    const auto polygon = [](const Quad& corners) {
        QPolygonF points;
        for (const Vec corner : corners) {
            points << QPointF(corner.x, corner.y);
        }
        return points;
    };
    QTransform transform;
    return QTransform::quadToQuad(polygon(from), polygon(to), transform) ? std::optional(transform) : std::nullopt;
}

[[nodiscard]] inline Vec mapped(const QTransform& transform, Vec point) {
    const QPointF result = transform.map(QPointF(point.x, point.y));
    return {result.x(), result.y()};
}

[[nodiscard]] inline Vec middle_of(const Quad& corners) {
    return (corners[0] + corners[1] + corners[2] + corners[3]) * 0.25;
}

/// The side of a square of the same area.
[[nodiscard]] inline double side_of(const Quad& corners) {
    return std::sqrt(std::abs(cross(corners[2] - corners[0], corners[3] - corners[1])) / 2);
}

/// The corners of a square, whose front edge runs along the unit vector `right`.
[[nodiscard]] inline Quad square_at(Vec middle, Vec right, double side) {
    return Box{middle, right, side / 2, side / 2}.corners();
}

/// The grey at any point, where the first pixel's middle is at 0.5, 0.5. Beyond the picture it is that of its edge.
[[nodiscard]] inline double grey_at(const QImage& grey, Vec point) {
    const double x = std::fmin(std::fmax(point.x - 0.5, 0), grey.width() - 1.001);
    const double y = std::fmin(std::fmax(point.y - 0.5, 0), grey.height() - 1.001);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const uchar* upper = grey.constScanLine(row) + column;
    const uchar* lower = upper + grey.bytesPerLine();
    const double above = upper[0] + (upper[1] - upper[0]) * (x - column);
    const double below = lower[0] + (lower[1] - lower[0]) * (x - column);
    return above + (below - above) * (y - row);
}

} // namespace sandtable::vision
