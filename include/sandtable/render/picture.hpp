#pragma once

#include "sandtable/geometry/box.hpp"

#include <QImage>

#include <array>

// Map pictures and photographs: reading, storing and removing perspective.
namespace sandtable::render {

/// A picture's pixels, turned as its EXIF says; null if they cannot be read or are past the limit.
[[nodiscard]] QImage decode_picture(const QByteArray& bytes);
/// The same for a file. Throws io::FileError instead of returning null.
[[nodiscard]] QImage load_picture(const QString& path);
/// The bytes that a battle stores: JPEG, or PNG if the picture has transparency. Throws io::FileError.
[[nodiscard]] std::string encode_picture(const QImage& image);

/// The table as seen from straight above. `corners` are the pixels at which the photograph shows `rectangle`, clockwise
/// from its top left. Null if they cannot be a view of a rectangle.
[[nodiscard]] QImage rectified(const QImage& photo, const std::array<Vec, 4>& corners, const Bounds& rectangle,
                               const Bounds& table);

} // namespace sandtable::render
