#include "picture_size.hpp"

#include <QtEndian>

namespace sandtable::io {
namespace {

QSize png_size(QByteArrayView bytes) {
    constexpr qsizetype width_at = 16;
    constexpr qsizetype height_at = 20;
    if (bytes.size() < height_at + 4) {
        return {};
    }
    return {qFromBigEndian<qint32>(bytes.data() + width_at), qFromBigEndian<qint32>(bytes.data() + height_at)};
}

/// Each segment is 0xFF, its kind and its length. That which starts the frame goes on with precision, height and width.
QSize jpeg_size(QByteArrayView bytes) {
    const auto word = [&](qsizetype at) { return qFromBigEndian<quint16>(bytes.data() + at); };
    for (qsizetype at = 2; at + 9 <= bytes.size() && bytes[at] == '\xFF';) {
        const auto kind = static_cast<quint8>(bytes[at + 1]);
        if ((kind & 0xF0U) == 0xC0 && kind != 0xC4 && kind != 0xC8 && kind != 0xCC) {
            return {word(at + 7), word(at + 5)};
        }
        at += kind == 0xFF ? 1 : 2 + word(at + 2);
    }
    return {};
}

} // namespace

QSize stated_picture_size(QByteArrayView bytes) {
    return bytes.startsWith("\x89PNG") ? png_size(bytes) : bytes.startsWith("\xFF\xD8") ? jpeg_size(bytes) : QSize();
}

} // namespace sandtable::io
