#pragma once

#include "camera.hpp"

namespace sandtable::vision {

/// Looks in an area of the table for tags that are too small, dim or shaded for the detector. With the camera known,
/// their size and shape are too, and only the `tags` that are missing need be told apart.
[[nodiscard]] std::vector<Sighting> look_again(const QImage& grey, const Camera& camera, const Bounds& area,
                                               double size, std::span<const int> tags);

} // namespace sandtable::vision
