#include "heif.hpp"

#include "refusals.hpp"

#include <QtEndian>
#include <libheif/heif.h>

#include <functional>
#include <span>

namespace sandtable::vision {
namespace {

/// The file is made of boxes. Each has four bytes of length, four of type and then its contents, which may be boxes.
struct FileBox {
    std::span<char> type;
    std::span<char> contents;

    [[nodiscard]] bool is(std::string_view wanted) const { return std::ranges::equal(type, wanted); }
};

/// Calls `visit` for each box. False if one runs past the end.
bool for_each_box(std::span<char> bytes, const std::function<void(const FileBox&)>& visit) {
    constexpr std::size_t short_head = 8;
    constexpr std::size_t long_head = 16;
    while (bytes.size() >= short_head) {
        // A length of 1 means that a longer one follows the type, and 0 that the box takes all the rest.
        quint64 length = qFromBigEndian<quint32>(bytes.data());
        const std::size_t head = length == 1 ? long_head : short_head;
        if (bytes.size() < head) {
            return false;
        }
        length = length == 1 ? qFromBigEndian<quint64>(&bytes[short_head]) : length;
        length = length < head ? bytes.size() : length;
        if (length > bytes.size()) {
            return false;
        }
        visit({bytes.subspan(4, 4), bytes.subspan(head, length - head)});
        bytes = bytes.subspan(length);
    }
    return bytes.empty();
}

/// From iOS 18 on, gain maps and metadata each refer to two images, which libheif before 1.18 refuses. Only the `dimg`
/// references, from an image to its tiles, are needed, so the rest are given a type that means nothing.
void blank_needless_references(const FileBox& box) {
    constexpr std::size_t version_and_flags = 4;
    if (!box.is("meta") || box.contents.size() < version_and_flags) {
        return;
    }
    for_each_box(box.contents.subspan(version_and_flags), [](const FileBox& part) {
        if (part.is("iref") && part.contents.size() >= version_and_flags) {
            for_each_box(part.contents.subspan(version_and_flags), [](const FileBox& reference) {
                if (!reference.is("dimg")) {
                    std::ranges::copy(std::string_view("free"), reference.type.begin());
                }
            });
        }
    });
}

} // namespace

bool is_heif(const QByteArray& bytes) {
    return bytes.mid(4, 4) == "ftyp";
}

QImage read_heif(QByteArray bytes, const std::string& name) {
    // Some phones add data of their own after the last box, so an overrun alone is no fault.
    const bool whole = for_each_box({bytes.data(), static_cast<std::size_t>(bytes.size())}, blank_needless_references);
    const auto require = [&](const heif_error& result) {
        if (result.code != heif_error_Ok) {
            throw whole ? unreadable_picture(name, QString::fromUtf8(result.message).trimmed())
                        : picture_cut_short(name);
        }
    };
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(), heif_context_free);
    require(heif_context_read_from_memory_without_copy(file.get(), bytes.constData(), bytes.size(), nullptr));
    heif_image_handle* primary = nullptr;
    require(heif_context_get_primary_image_handle(file.get(), &primary));
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(primary,
                                                                                          heif_image_handle_release);
    require_readable_size({heif_image_handle_get_width(primary), heif_image_handle_get_height(primary)}, name);
    heif_image* decoded = nullptr;
    const heif_error result =
        heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGB, nullptr);
    std::unique_ptr<heif_image, decltype(&heif_image_release)> owned(decoded, heif_image_release);
    require(result);
    int stride = 0;
    uchar* pixels = heif_image_get_plane(decoded, heif_channel_interleaved, &stride);
    QImage image(
        pixels, heif_image_get_width(decoded, heif_channel_interleaved),
        heif_image_get_height(decoded, heif_channel_interleaved), stride, QImage::Format_RGB888,
        [](void* whole_image) { heif_image_release(static_cast<heif_image*>(whole_image)); }, decoded);
    if (!image.isNull()) { // Only then will it be released with the image.
        std::ignore = owned.release();
    }
    return image;
}

} // namespace sandtable::vision
