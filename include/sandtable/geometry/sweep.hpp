#pragma once

#include "sandtable/geometry/region.hpp"

// When, in the course of a motion, a box lies over something.
namespace sandtable {

/// A part of a motion, in shares of it from 0 to 1.
struct Span {
    double from = 0;
    double to = 1;
};
/// In order, and apart from each other.
using Spans = std::vector<Span>;

[[nodiscard]] Spans merged(Spans spans);
[[nodiscard]] Spans without(const Spans& spans, const Spans& taken);
[[nodiscard]] double total_of(const Spans& spans);

/// A motion or, with a `spread`, a fan of straight ones: all that stray to either side of it by up to that share of
/// its length. A box is over something whenever it is so in any of them.
struct Sweep {
    Motion motion;
    double spread = 0;

    /// The rectangle that a box keeps within.
    [[nodiscard]] Bounds bounds_of(const Box& box) const;
    /// When the box overlaps another by more than `depth`.
    [[nodiscard]] Spans over(const Box& box, const Box& other, double depth) const;
    /// When the box is over the region. Grazing the edge does not count.
    [[nodiscard]] Spans over(const Box& box, const Region& region) const;
};

/// The convex outline of the shifts that bring a box within `distance` of another.
[[nodiscard]] std::vector<Vec> shifts_within(const Box& box, const Box& other, double distance);

/// The part of an outline that lies inside a convex one, which runs clockwise.
[[nodiscard]] std::vector<Vec> clipped(std::vector<Vec> outline, const std::vector<Vec>& convex);

} // namespace sandtable
