#pragma once

#include "sandtable/vision/tags.hpp"

#include <optional>
#include <span>

// Reading a tag whose place in a photograph is roughly known.
namespace sandtable::vision {

struct TagMatch {
    Sighting sighting;    ///< With its corners in the tag's own order.
    double likeness = -1; ///< The correlation of its cells with the picture.
};

/// The one of `tags`, in any of its four turns, that the square most resembles.
[[nodiscard]] TagMatch best_match(const QImage& grey, const Quad& square, std::span<const int> tags);

/// The tag with every edge of its pattern fitted to the picture. Unset unless it is clearly there, and is no other.
[[nodiscard]] std::optional<Sighting> aligned(const QImage& grey, const Sighting& rough);

} // namespace sandtable::vision
