#pragma once

#include "sandtable/geometry/pose.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace sandtable {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// An upright rectangle; empty until it is given a point.
struct Bounds {
    Vec low{unbounded, unbounded};
    Vec high{-unbounded, -unbounded};
    bool operator==(const Bounds&) const = default;

    [[nodiscard]] static Bounds of(Vec corner, Size size) { return {corner, corner + Vec{size.width, size.depth}}; }
    void add(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    void add(const Bounds& other) {
        if (!other.empty()) {
            add(other.low);
            add(other.high);
        }
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Size size() const { return {high.x - low.x, high.y - low.y}; }
    [[nodiscard]] Vec centre() const { return (low + high) * 0.5; }
    [[nodiscard]] Bounds grown(double margin) const { return {low - Vec{margin, margin}, high + Vec{margin, margin}}; }
    [[nodiscard]] bool meets(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    /// How far `inner` sticks out on its worst side; zero or less when it is inside.
    [[nodiscard]] double overhang(const Bounds& inner) const {
        return std::max({low.x - inner.low.x, low.y - inner.low.y, inner.high.x - high.x, inner.high.y - high.y});
    }
};

/// Meets every place, and no empty bounds.
inline constexpr Bounds everywhere{{-1e300, -1e300}, {1e300, 1e300}};

struct Segment {
    Vec from;
    Vec to;
    [[nodiscard]] double length() const { return norm(to - from); }
    [[nodiscard]] Vec middle() const { return (from + to) * 0.5; }
    [[nodiscard]] Vec nearest(Vec point) const;
};

/// A rectangle at any angle.
struct Box {
    Vec centre;
    Vec right{1, 0}; ///< Unit vector along the front edge.
    double half_width = 0;
    double half_depth = 0;

    [[nodiscard]] static Box at(Pose front, Size size) {
        Box box{front.position, front.facing == 0 ? Vec{1, 0} : right_of(front.facing), size.width / 2, size.depth / 2};
        box.centre = box.centre + box.back() * box.half_depth;
        return box;
    }
    [[nodiscard]] static Box of(const Bounds& bounds);
    [[nodiscard]] Vec back() const { return {-right.y, right.x}; }
    [[nodiscard]] Vec front() const { return centre - back() * half_depth; }
    /// Front left, front right, rear right, rear left.
    [[nodiscard]] std::array<Vec, 4> corners() const;
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Box grown(double margin) const { return {centre, right, half_width + margin, half_depth + margin}; }
    /// This box, given in the frame's coordinates, on the table.
    [[nodiscard]] Box placed(const Frame& frame) const {
        return {frame.to_table(centre), frame.direction(right), half_width, half_depth};
    }
    [[nodiscard]] Box moved(const Motion& motion) const {
        return {motion(centre), motion.degrees == 0 ? right : turned(right, {}, motion.degrees), half_width,
                half_depth};
    }
    /// How far it reaches from its centre along a direction, given as a unit vector.
    [[nodiscard]] double extent_along(Vec axis) const {
        return std::abs(dot(right, axis)) * half_width + std::abs(dot(back(), axis)) * half_depth;
    }
    /// The point of the box, edge or inside, that is nearest to `point`.
    [[nodiscard]] Vec nearest(Vec point) const;
};

/// The widest gap along any side's direction. Never more than the distance; negative by the depth of an overlap.
[[nodiscard]] double separation(const Box& a, const Box& b);
/// The least shift that takes `own` clear of `other`, which it overlaps.
[[nodiscard]] Vec way_out(const Box& own, const Box& other);
/// Whether the line meets the box, edge included.
[[nodiscard]] bool touches(const Segment& line, const Box& box);
/// The shortest line from one box to the other; of no length where they meet.
[[nodiscard]] Segment shortest_line(const Box& a, const Box& b);

} // namespace sandtable
