#include "bands.hpp"

#include <QPainter>
#include <QSemaphore>
#include <QThreadPool>

namespace sandtable::render {

void paint_in_bands(QImage& image, const QRect& area, const BandPainter& paint) {
    constexpr int band_rows = 256;
    const double ratio = image.devicePixelRatio();
    const QRect pixels =
        QRectF(QPointF(area.topLeft()) * ratio, QSizeF(area.size()) * ratio).toAlignedRect() & image.rect();
    uchar* const bits = image.bits();
    // The bands are the same whatever the area, so that a part that is painted again matches to the last pixel.
    const int first = pixels.top() / band_rows * band_rows;
    const auto paint_band = [&](int top) {
        const QRect own = QRect(0, top, image.width(), band_rows) & image.rect();
        QImage band(bits + top * image.bytesPerLine(), own.width(), own.height(), image.bytesPerLine(), image.format());
        band.setDevicePixelRatio(ratio);
        QPainter painter(&band);
        painter.translate(0, -top / ratio);
        painter.setClipRect(area);
        paint(painter, QRectF(0, top / ratio, own.width() / ratio, own.height() / ratio).toAlignedRect() & area);
    };
    if (pixels.height() <= band_rows) {
        for (int top = first; top <= pixels.bottom(); top += band_rows) {
            paint_band(top);
        }
        return;
    }
    // On the pool's own threads, Qt does not share out each fill among them, which costs more than it saves.
    QSemaphore done;
    int bands = 0;
    for (int top = first; top <= pixels.bottom(); top += band_rows, ++bands) {
        QThreadPool::globalInstance()->start([&, top] {
            paint_band(top);
            done.release();
        });
    }
    done.acquire(bands);
}

} // namespace sandtable::render
