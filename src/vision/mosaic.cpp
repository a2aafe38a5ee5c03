#include "mosaic.hpp"

#include "quad.hpp"
#include "sandtable/vision/picture.hpp"

#include <QPainter>

namespace sandtable::vision {
namespace {

/// Within a tile of this many pixels the lens bends nothing that shows.
constexpr int tile_side = 24;

void paint_tile(QPainter& painter, const QRect& tile, const Quad& ground, double height,
                std::span<const PlacedPhoto> photos) {
    const PlacedPhoto* best = nullptr;
    Quad source;
    std::pair<std::ptrdiff_t, double> best_view(0, 0);
    for (const PlacedPhoto& each : photos) {
        if (const auto pixels = each.camera.to_pixels(ground, height)) {
            const std::pair view(
                std::ranges::count_if(*pixels, [&](Vec pixel) { return each.camera.in_picture(pixel); }),
                side_of(*pixels));
            if (view.first > 0 && view > best_view) {
                best = &each;
                best_view = view;
                source = *pixels;
            }
        }
    }
    const Vec middle{tile.left() + tile_side / 2.0, tile.top() + tile_side / 2.0};
    if (const auto transform = best ? transform_between(source, square_at(middle, {1, 0}, tile_side)) : std::nullopt) {
        painter.resetTransform();
        painter.setClipRect(tile);
        painter.setTransform(*transform);
        Bounds part;
        std::ranges::for_each(source, [&](Vec pixel) { part.add(pixel); });
        part = part.grown(8);
        const QRectF drawn = QRectF(QPointF(part.low.x, part.low.y), QPointF(part.high.x, part.high.y)) &
                             QRectF(best->photo->grey.rect());
        const double reduction = static_cast<double>(best->photo->colour.width()) / best->photo->grey.width();
        painter.drawImage(drawn, best->photo->colour, QRectF(drawn.topLeft() * reduction, drawn.size() * reduction));
    }
}

} // namespace

QImage mosaic(std::span<const PlacedPhoto> photos, const Levels& levels, const Bounds& area) {
    constexpr double longest_side = 1800;
    const Size size = area.size();
    const double step = std::max(size.width, size.depth) / longest_side;
    QImage above((QSizeF(size.width, size.depth) / step).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    above.fill(unseen_ground);
    QPainter painter(&above);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int top = 0; top < above.height(); top += tile_side) {
        for (int left = 0; left < above.width(); left += tile_side) {
            const Vec middle = area.low + Vec{left + tile_side / 2.0, top + tile_side / 2.0} * step;
            paint_tile(painter, {left, top, tile_side, tile_side}, square_at(middle, {1, 0}, tile_side * step),
                       levels.at(middle), photos);
        }
    }
    painter.end();
    return above;
}

} // namespace sandtable::vision
