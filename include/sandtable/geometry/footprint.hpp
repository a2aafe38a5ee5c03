#pragma once

#include "sandtable/geometry/box.hpp"

#include <optional>
#include <span>
#include <vector>

namespace sandtable {

/// The ground that a piece's bases cover, as few rectangles. Every distance in the program is measured between these.
class Footprint {
public:
    Footprint() = default;
    /// `bases` are in the coordinates of `origin`. Neighbours in the list that make one rectangle are merged.
    Footprint(std::span<const Box> bases, Pose origin);

    [[nodiscard]] bool empty() const { return parts_.empty(); }
    [[nodiscard]] const std::vector<Box>& parts() const { return parts_; }
    /// The rectangle around all parts, in the origin's facing.
    [[nodiscard]] const Box& hull() const { return hull_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] Vec nearest(Vec point) const;
    [[nodiscard]] Footprint moved(const Motion& motion) const;

private:
    std::vector<Box> parts_;
    Box hull_;
    Bounds bounds_;
};

/// The shortest line from any base of one to any base of the other, if it is within `limit`.
[[nodiscard]] std::optional<Segment> shortest_line(const Footprint& a, const Footprint& b, double limit = unbounded);

struct Overlap {
    double depth = 0;
    Vec place;
};
/// The deepest overlap between the two, if it is deeper than `tolerance`.
[[nodiscard]] std::optional<Overlap> overlap(const Footprint& a, const Footprint& b, double tolerance);

} // namespace sandtable
