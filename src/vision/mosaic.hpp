#pragma once

#include "levels.hpp"
#include "sandtable/vision/photo.hpp"

namespace sandtable::vision {

struct PlacedPhoto {
    const Photo* photo = nullptr;
    Camera camera;
};

/// An area of the table from straight above, each part from the photograph that shows it largest.
[[nodiscard]] QImage mosaic(std::span<const PlacedPhoto> photos, const Levels& levels, const Bounds& area);

} // namespace sandtable::vision
