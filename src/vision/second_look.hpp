#pragma once

#include "camera.hpp"
#include "sandtable/vision/photo.hpp"

namespace sandtable::vision {

/// Looks in an area of the table for tags that are too small, dim or shaded for the detector. With the camera known,
/// their size and shape are too, and only the `tags` of that size need be told apart.
[[nodiscard]] std::vector<Sighting> look_again(const Photo& photo, const Camera& camera, const Bounds& area,
                                               double size, std::span<const int> tags);

} // namespace sandtable::vision
