#include "sandtable/vision/picture.hpp"

#include "quad.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/model/limits.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageReader>
#include <QPainter>
#include <libheif/heif.h>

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

bool is_past_limit(QSize size) {
    return static_cast<long long>(size.width()) * size.height() > limits::picture_pixels;
}

/// HEIC, which Qt does not read. Null for anything else.
QImage decode_heif(const QByteArray& bytes) {
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(), heif_context_free);
    heif_image_handle* primary = nullptr;
    if (heif_context_read_from_memory_without_copy(file.get(), bytes.data(), bytes.size(), nullptr).code !=
            heif_error_Ok ||
        heif_context_get_primary_image_handle(file.get(), &primary).code != heif_error_Ok) {
        return {};
    }
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(primary,
                                                                                          heif_image_handle_release);
    heif_image* decoded = nullptr;
    if (is_past_limit({heif_image_handle_get_width(primary), heif_image_handle_get_height(primary)}) ||
        heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGB, nullptr).code !=
            heif_error_Ok) {
        return {};
    }
    int stride = 0;
    const uchar* pixels = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
    return {pixels,
            heif_image_get_width(decoded, heif_channel_interleaved),
            heif_image_get_height(decoded, heif_channel_interleaved),
            stride,
            QImage::Format_RGB888,
            [](void* image) { heif_image_release(static_cast<heif_image*>(image)); },
            decoded};
}

} // namespace

QImage decode_picture(const QByteArray& bytes) {
    constexpr int megabytes_at_the_limit = limits::picture_pixels * 4 / 1'000'000;
    QImageReader::setAllocationLimit(megabytes_at_the_limit);
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (!reader.canRead()) {
        return decode_heif(bytes);
    }
    // Other formats, such as SVG, could make someone else's picture read files here.
    const bool plain = picture_patterns().contains("*." + QString::fromLatin1(reader.format()));
    return !plain || is_past_limit(reader.size()) ? QImage() : reader.read();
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
