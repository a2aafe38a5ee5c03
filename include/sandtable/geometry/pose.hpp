#pragma once

#include <cmath>
#include <numbers>

// Lengths are millimetres; x runs right and y down; angles are degrees clockwise from the top edge.
namespace sandtable {

/// Differences below this many millimetres are rounding noise and never decide a verdict.
inline constexpr double noise = 0.01;

/// Whether a measure keeps a limit. A limit includes its end.
[[nodiscard]] constexpr bool within(double measured, double limit) {
    return measured < limit + noise;
}

struct Vec {
    double x = 0;
    double y = 0;
    bool operator==(const Vec&) const = default;
};

constexpr Vec operator+(Vec a, Vec b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec operator-(Vec a, Vec b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec operator-(Vec a) {
    return {-a.x, -a.y};
}
constexpr Vec operator*(Vec a, double k) {
    return {a.x * k, a.y * k};
}
constexpr double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}
inline double norm(Vec a) {
    return std::sqrt(dot(a, a));
}
constexpr double to_radians(double degrees) {
    return degrees * std::numbers::pi / 180;
}
constexpr double to_degrees(double radians) {
    return radians * 180 / std::numbers::pi;
}

/// The same direction in [0, 360).
[[nodiscard]] inline double normal_angle(double degrees) {
    if (degrees >= 0 && degrees < 360) {
        return degrees;
    }
    const double angle = degrees - 360 * std::floor(degrees / 360);
    return angle < 360 ? angle : 0;
}
/// The shortest turn between two facings, in [-180, 180); positive is clockwise.
[[nodiscard]] double turn_between(double from, double to);
/// The unit vector to the right of a facing; exact at multiples of 90 degrees.
[[nodiscard]] Vec right_of(double facing);
/// The unit vector along a facing.
[[nodiscard]] Vec ahead_of(double facing);
/// The facing that looks along a vector.
[[nodiscard]] double facing_of(Vec direction);
[[nodiscard]] Vec turned(Vec point, Vec about, double degrees);

struct Size {
    double width = 0;
    double depth = 0;
    bool operator==(const Size&) const = default;
};

/// The middle of a front edge, and the way it looks.
struct Pose {
    Vec position;
    double facing = 0;
    bool operator==(const Pose&) const = default;
};

/// The pose whose front edge runs from its own left corner to its right one.
[[nodiscard]] inline Pose pose_from_corners(Vec left, Vec right) {
    return {(left + right) * 0.5, normal_angle(facing_of(right - left) - 90)};
}

/// The coordinates of a pose: x to its right, y to its rear.
class Frame {
public:
    explicit Frame(Pose origin) : origin_(origin), right_(right_of(origin.facing)) {}

    [[nodiscard]] Vec direction(Vec local) const { return right_ * local.x + Vec{-right_.y, right_.x} * local.y; }
    [[nodiscard]] Vec to_table(Vec local) const { return origin_.position + direction(local); }
    [[nodiscard]] Pose to_table(Pose local) const {
        return {to_table(local.position), normal_angle(origin_.facing + local.facing)};
    }
    [[nodiscard]] Vec to_local(Vec point) const {
        const Vec offset = point - origin_.position;
        return {dot(offset, right_), cross(right_, offset)};
    }
    [[nodiscard]] Pose to_local(Pose pose) const {
        return {to_local(pose.position), normal_angle(pose.facing - origin_.facing)};
    }

private:
    Pose origin_;
    Vec right_;
};

/// A rigid movement: a turn about a point, then a shift.
struct Motion {
    Vec shift;
    Vec about;
    double degrees = 0;

    /// The motion that takes one pose to another.
    [[nodiscard]] static Motion between(Pose from, Pose to) {
        return {to.position - from.position, from.position, turn_between(from.facing, to.facing)};
    }
    [[nodiscard]] Vec operator()(Vec point) const {
        return (degrees == 0 ? point : turned(point, about, degrees)) + shift;
    }
    [[nodiscard]] Pose operator()(Pose pose) const {
        return {(*this)(pose.position), normal_angle(pose.facing + degrees)};
    }
    /// The first `share` (0 to 1) of this motion.
    [[nodiscard]] Motion part(double share) const { return {shift * share, about, degrees * share}; }
    /// The length of the path that a point takes.
    [[nodiscard]] double travel(Vec point) const {
        return norm(shift) + norm(point - about) * std::abs(to_radians(degrees));
    }
};

} // namespace sandtable
