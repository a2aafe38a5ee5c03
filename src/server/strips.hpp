#pragma once

#include "sandtable/server/http.hpp"

#include <QImage>

namespace sandtable::server {

/// A picture as a JPEG. It is divided into strips, and the header `Strips` has a mark for each. Given the marks of the
/// picture that a phone has, the JPEG runs only from the first strip that differs to the last, and `Top` is its first
/// row.
[[nodiscard]] Response changed_strips(const QImage& image, const QByteArray& marks_held);

} // namespace sandtable::server
