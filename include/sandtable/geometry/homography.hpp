#pragma once

#include "sandtable/geometry/pose.hpp"

#include <array>
#include <optional>

namespace sandtable {

/// The way that a flat thing looks in a photograph: a mapping of one plane onto another that keeps lines straight.
class Homography {
public:
    using Corners = std::array<Vec, 4>;

    /// Takes each corner of `from` to the same one of `to`. Unset unless each goes round a convex shape in order.
    [[nodiscard]] static std::optional<Homography> between(const Corners& from, const Corners& to);
    /// Unset for a point on or beyond the horizon.
    [[nodiscard]] std::optional<Vec> operator()(Vec point) const;

private:
    std::array<std::array<double, 3>, 3> matrix_{};
};

/// The pose whose front edge runs from its own left corner to its right one.
[[nodiscard]] inline Pose pose_from_corners(Vec left, Vec right) {
    return {(left + right) * 0.5, normal_angle(facing_of(right - left) - 90)};
}

} // namespace sandtable
