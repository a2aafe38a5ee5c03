#pragma once

#include "sandtable/geometry/box.hpp"

#include <optional>
#include <vector>

namespace sandtable {

/// A patch of ground: the polygon of `points` or, with a `width`, a strip that has them as its centre line.
struct Region {
    std::vector<Vec> points;
    std::optional<double> width;
    bool operator==(const Region&) const = default;

    [[nodiscard]] Bounds bounds() const;
    /// A strip's length and its width; or the rectangle that an area fills, however it is turned, the longer side
    /// first.
    [[nodiscard]] Size size() const;
    /// The edge counts as inside.
    [[nodiscard]] bool contains(Vec point) const;
    /// Whether a line between two points outside the region goes through it. Grazing the edge does not count.
    [[nodiscard]] bool crossed_by(const Segment& line) const;
    /// By how many degrees a facing is off a strip's centre line, either way along it, where the strip holds the
    /// point. An area has no centre line, and any facing is along it.
    [[nodiscard]] double angle_to(Pose pose) const;
    /// Whether the box passes over the region while it makes the motion. Grazing the edge does not count.
    [[nodiscard]] bool swept_by(const Box& box, const Motion& motion = {}) const;
};

/// An uneven, rounded patch that exactly fills the rectangle `size` about `centre`. Each seed gives another.
[[nodiscard]] Region natural_patch(Pose centre, Size size, unsigned seed);

} // namespace sandtable
