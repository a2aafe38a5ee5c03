#include "strips.hpp"

#include "sandtable/vision/picture.hpp"

#include <QHash>

namespace sandtable::server {

Response changed_strips(const QImage& image, const QByteArray& marks_held) {
    constexpr int most_strips = 24;
    constexpr int jpeg_block = 16; // A strip of whole blocks is coded as it would be in the whole picture.
    const int rows = (image.height() / (most_strips * jpeg_block) + 1) * jpeg_block;
    const QByteArrayList held = marks_held.split('.');
    QByteArrayList marks;
    int top = image.height();
    int bottom = 0;
    for (int row = 0; row < image.height(); row += rows) {
        const int end = std::min(row + rows, image.height());
        const auto bytes = static_cast<std::size_t>(image.bytesPerLine() * (end - row));
        const QByteArray mark = QByteArray::number(qHashBits(image.constScanLine(row), bytes, image.width()), 36);
        if (mark != held.value(marks.size())) {
            top = std::min(top, row);
            bottom = end;
        }
        marks << mark;
    }
    if (top >= bottom) { // A JPEG cannot be empty.
        top = 0;
        bottom = std::min(rows, image.height());
    }
    const QImage part(image.constScanLine(top), image.width(), bottom - top, image.bytesPerLine(), image.format());
    return {Status::Ok, "image/jpeg", QByteArray::fromStdString(vision::encode_picture(part)),
            "Top: " + QByteArray::number(top) + "\r\nStrips: " + marks.join('.') + "\r\n"};
}

} // namespace sandtable::server
