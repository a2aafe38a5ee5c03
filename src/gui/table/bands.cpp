#include "gui/table/bands.hpp"

#include <QPainter>
#include <QSemaphore>
#include <QThreadPool>

namespace sandtable::gui {

void paint_in_bands(QImage& image, const QRect& area, const BandPainter& paint) {
    constexpr int band_rows = 256;
    const double ratio = image.devicePixelRatio();
    const QRect pixels =
        QRectF(QPointF(area.topLeft()) * ratio, QSizeF(area.size()) * ratio).toAlignedRect() & image.rect();
    uchar* const bits = image.bits();
    const auto paint_band = [&](int top) {
        const int rows = std::min(band_rows, pixels.bottom() + 1 - top);
        const QRect own(pixels.left(), top, pixels.width(), rows);
        QImage band(bits + top * image.bytesPerLine() + qsizetype{own.left()} * image.depth() / 8, own.width(), rows,
                    image.bytesPerLine(), image.format());
        band.setDevicePixelRatio(ratio);
        QPainter painter(&band);
        painter.translate(-QPointF(own.topLeft()) / ratio);
        paint(painter, QRectF(QPointF(own.topLeft()) / ratio, QSizeF(own.size()) / ratio).toAlignedRect());
    };
    if (pixels.height() <= band_rows) {
        if (!pixels.isEmpty()) {
            paint_band(pixels.top());
        }
        return;
    }
    // On the pool's own threads, Qt does not share out each fill among them, which costs more than it saves.
    QSemaphore done;
    int bands = 0;
    for (int top = pixels.top(); top <= pixels.bottom(); top += band_rows, ++bands) {
        QThreadPool::globalInstance()->start([&, top] {
            paint_band(top);
            done.release();
        });
    }
    done.acquire(bands);
}

void paint_near(QPainter& painter, const render::Map& map, const QRect& band, int margin,
                void (&paint)(QPainter&, const render::Map&)) {
    const QRect near = band.adjusted(-margin, -margin, margin, margin) & QRectF({}, map.view.size).toAlignedRect();
    render::Map part = map;
    part.view = {map.view.to_table(near.topLeft()), map.view.scale, near.size()};
    painter.translate(near.topLeft());
    paint(painter, part);
}

} // namespace sandtable::gui
