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
    /// The edge counts as inside.
    [[nodiscard]] bool contains(Vec point) const;
    /// Whether the box passes over the region while it makes the motion. Grazing the edge does not count.
    [[nodiscard]] bool swept_by(const Box& box, const Motion& motion = {}) const;
};

} // namespace sandtable
