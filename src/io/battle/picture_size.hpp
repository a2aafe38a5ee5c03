#pragma once

#include <QByteArrayView>
#include <QSize>

namespace sandtable::io {

/// The size in pixels that the header of a PNG or JPEG file states; not valid for other bytes. QImageReader would
/// tell the same, but this module does without Qt's graphics.
[[nodiscard]] QSize stated_picture_size(QByteArrayView bytes);

} // namespace sandtable::io
