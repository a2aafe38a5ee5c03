#include "sandtable/vision/picture.hpp"

#include "quad.hpp"
#include "sandtable/io/problem.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>

namespace sandtable::vision {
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

} // namespace

QStringList picture_patterns() {
    return {"*.jpg", "*.jpeg", "*.heic", "*.heif", "*.webp", "*.png", "*.bmp", "*.gif", "*.tif", "*.tiff"};
}

QImage reduced(const QImage& image, int longest_side) {
    const QSize size = image.size().scaled(longest_side, longest_side, Qt::KeepAspectRatio).expandedTo({1, 1});
    return std::max(image.width(), image.height()) > longest_side
               ? image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
               : image;
}

Picture turn_photograph(const Battle& battle, const QImage& above, const std::string& name) {
    return {.id = battle.unused_id("p"),
            .name = name,
            .data = encode_picture(above),
            .area = battle.table_bounds(),
            .photograph = true};
}

Portrait portrait_from(const QImage& image) {
    constexpr int longest_side = 720;
    const QImage small = reduced(image, longest_side);
    QImage opaque(small.size(), QImage::Format_RGB32);
    opaque.fill(Qt::white);
    QPainter(&opaque).drawImage(opaque.rect(), small);
    return encode_picture(opaque);
}

std::string encode_picture(const QImage& image) {
    constexpr int jpeg_quality = 85;
    QBuffer bytes;
    const bool saved = image.hasAlphaChannel() ? image.save(&bytes, "PNG") : image.save(&bytes, "JPEG", jpeg_quality);
    if (!saved) {
        throw io::FileError({},
                            QCoreApplication::translate("Picture", "The picture could not be stored.").toStdString());
    }
    return bytes.data().toStdString();
}

QImage rectified(const QImage& photo, const std::array<Vec, 4>& corners, const Bounds& rectangle, const Bounds& table) {
    const auto photo_to_table = transform_between(corners, Box::of(rectangle).corners());
    if (!is_convex_and_clockwise(corners) || !photo_to_table) {
        return {};
    }
    const Size size = table.size();
    const double scale =
        std::min(kept_photograph_side, std::max(photo.width(), photo.height())) / std::max(size.width, size.depth);
    QImage result(QSizeF(size.width * scale, size.depth * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    result.fill(unseen_ground);

    QPainter painter(&result);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.scale(result.width() / size.width, result.height() / size.depth);
    painter.translate(-table.low.x, -table.low.y);
    painter.setTransform(*photo_to_table, true);
    painter.drawImage(QRectF(photo.rect()), photo);
    painter.end();
    return result;
}

} // namespace sandtable::vision
