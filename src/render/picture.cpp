#include "sandtable/render/picture.hpp"

#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageReader>
#include <QPainter>

namespace sandtable::render {
namespace {

/// Anticlockwise corners would show the table in a mirror.
bool is_convex_and_clockwise(const std::array<Vec, 4>& corners) {
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec in = corners.at((i + 1) % 4) - corners.at(i);
        const Vec out = corners.at((i + 2) % 4) - corners.at((i + 1) % 4);
        if (cross(in, out) <= 1e-3 * norm(in) * norm(out)) {
            return false;
        }
    }
    return true;
}

QPolygonF quadrilateral(const std::array<Vec, 4>& corners) {
    QPolygonF polygon;
    for (const Vec corner : corners) {
        polygon << QPointF(corner.x, corner.y);
    }
    return polygon;
}

} // namespace

QImage decode_picture(const QByteArray& bytes) {
    constexpr int megabytes_at_the_limit = limits::picture_pixels * 4 / 1'000'000;
    QImageReader::setAllocationLimit(megabytes_at_the_limit);
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    return static_cast<long long>(size.width()) * size.height() > limits::picture_pixels ? QImage() : reader.read();
}

QImage load_picture(const QString& path) {
    QImage image = decode_picture(io::read_bytes(path));
    if (image.isNull()) {
        throw io::FileError(path.toStdString(),
                            QCoreApplication::translate(
                                "Picture", "this is not a picture that can be read, or it has more than 100 megapixels")
                                .toStdString());
    }
    return image;
}

std::string encode_picture(const QImage& image) {
    constexpr int jpeg_quality = 90;
    QBuffer bytes;
    const bool saved = image.hasAlphaChannel() ? image.save(&bytes, "PNG") : image.save(&bytes, "JPEG", jpeg_quality);
    if (!saved) {
        throw io::FileError({},
                            QCoreApplication::translate("Picture", "The picture could not be stored.").toStdString());
    }
    return bytes.data().toStdString();
}

QImage rectified(const QImage& photo, const std::array<Vec, 4>& corners, const Bounds& rectangle, const Bounds& table) {
    constexpr int longest_side = 3600;
    QTransform photo_to_table;
    if (!is_convex_and_clockwise(corners) ||
        !QTransform::quadToQuad(quadrilateral(corners), quadrilateral(Box::of(rectangle).corners()), photo_to_table)) {
        return {};
    }
    const Size size = table.size();
    const double scale =
        std::min(longest_side, std::max(photo.width(), photo.height())) / std::max(size.width, size.depth);
    QImage result(QSizeF(size.width * scale, size.depth * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    result.fill(QColor(0xb0, 0xb0, 0xa8)); // For the parts of the table that the photograph does not show.

    QPainter painter(&result);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.scale(result.width() / size.width, result.height() / size.depth);
    painter.translate(-table.low.x, -table.low.y);
    painter.setTransform(photo_to_table, true);
    painter.drawImage(QRectF(photo.rect()), photo);
    painter.end();
    return result;
}

} // namespace sandtable::render
