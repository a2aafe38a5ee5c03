#pragma once

#include "sandtable/model/battle.hpp"

#include <QImage>

#include <array>

// Map pictures and photographs: reading, storing and removing perspective.
namespace sandtable::vision {

/// The pixels along the longer side of a photograph that a battle keeps.
inline constexpr int kept_photograph_side = 2400;
/// For the parts of the table that no photograph shows.
inline const QColor unseen_ground(0xb0, 0xb0, 0xa8);

/// A picture with more pixels than this is not read.
inline constexpr long long most_pixels_read = 250'000'000;
/// One with more than this is scaled down as it is read.
inline constexpr long long most_pixels_decoded = 20'000'000;

/// A picture's pixels, turned as the file says. Throws io::FileError, which gives `name` and the reason.
[[nodiscard]] QImage read_picture(const QByteArray& bytes, const std::string& name);
/// The same, but null if it cannot be read.
[[nodiscard]] QImage decode_picture(const QByteArray& bytes);
/// The same for a file. Throws io::FileError.
[[nodiscard]] QImage load_picture(const QString& path);
/// Patterns such as `*.jpg` for the files that can be read.
[[nodiscard]] QStringList picture_patterns();
/// The bytes that a battle stores: JPEG, or PNG if the picture has transparency. Throws io::FileError.
[[nodiscard]] std::string encode_picture(const QImage& image);
/// A picture as a piece keeps it: a small JPEG. Throws io::FileError.
[[nodiscard]] Portrait portrait_from(const QImage& image);
/// The picture, scaled down if a side is longer than that.
[[nodiscard]] QImage reduced(const QImage& image, int longest_side);
/// A picture of the whole table from above, as the photograph of the battle's present turn.
[[nodiscard]] Picture turn_photograph(const Battle& battle, const QImage& above, const std::string& name);

/// The table as seen from straight above. `corners` are the pixels at which the photograph shows `rectangle`, clockwise
/// from its top left. Null if they cannot be a view of a rectangle.
[[nodiscard]] QImage rectified(const QImage& photo, const std::array<Vec, 4>& corners, const Bounds& rectangle,
                               const Bounds& table);

} // namespace sandtable::vision
