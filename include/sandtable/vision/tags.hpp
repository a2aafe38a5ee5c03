#pragma once

#include "sandtable/geometry/box.hpp"

#include <QImage>

#include <vector>

// AprilTags of the family tag36h11.
namespace sandtable::vision {

/// Front left, front right, rear right, rear left.
using Quad = std::array<Vec, 4>;

/// Along one side of a card: the margin, eight of the black square, and the margin.
inline constexpr int card_cells = 10;
/// By row from the front, then from the left; true for white.
using TagCells = std::array<std::array<bool, card_cells>, card_cells>;
[[nodiscard]] const TagCells& tag_cells(int tag);

/// A tag in a photograph.
struct Sighting {
    int tag = 0;
    Quad corners;     ///< Of its black square, in pixels.
    double noise = 0; ///< The standard deviation of each, in pixels.
};

/// The tags that the AprilTag library finds, looking at one pixel in `step` each way. `grey` is Format_Grayscale8.
[[nodiscard]] std::vector<Sighting> detect_tags(const QImage& grey, int step);

} // namespace sandtable::vision
