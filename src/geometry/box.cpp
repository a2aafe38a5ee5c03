#include "sandtable/geometry/box.hpp"

namespace sandtable {

Vec Segment::nearest(Vec point) const {
    const Vec along = to - from;
    const double squared = dot(along, along);
    return squared == 0 ? from : from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

Box Box::of(const Bounds& bounds) {
    return {bounds.centre(), {1, 0}, bounds.size().width / 2, bounds.size().depth / 2};
}

std::array<Vec, 4> Box::corners() const {
    const Vec across = right * half_width;
    const Vec along = back() * half_depth;
    return {centre - across - along, centre + across - along, centre + across + along, centre - across + along};
}

Bounds Box::bounds() const {
    const Vec reach{std::abs(right.x) * half_width + std::abs(right.y) * half_depth,
                    std::abs(right.y) * half_width + std::abs(right.x) * half_depth};
    return {centre - reach, centre + reach};
}

Vec Box::nearest(Vec point) const {
    const Vec offset = point - centre;
    return centre + right * std::clamp(dot(offset, right), -half_width, half_width) +
           back() * std::clamp(dot(offset, back()), -half_depth, half_depth);
}

double separation(const Box& a, const Box& b) {
    const Vec offset = b.centre - a.centre;
    const double cosine = std::abs(dot(a.right, b.right));
    const double sine = std::abs(cross(a.right, b.right));
    const auto along_sides_of = [&](const Box& own, const Box& other) {
        return std::max(
            std::abs(dot(offset, own.right)) - own.half_width - other.half_width * cosine - other.half_depth * sine,
            std::abs(dot(offset, own.back())) - own.half_depth - other.half_width * sine - other.half_depth * cosine);
    };
    return std::max(along_sides_of(a, b), along_sides_of(b, a));
}

Vec way_out(const Box& own, const Box& other) {
    Vec best{unbounded, 0};
    for (const Vec axis : {own.right, own.back(), other.right, other.back()}) {
        const double apart = dot(own.centre - other.centre, axis);
        const double depth = own.extent_along(axis) + other.extent_along(axis) - std::abs(apart);
        if (const Vec way = axis * std::copysign(depth, apart); norm(way) < norm(best)) {
            best = way;
        }
    }
    return best;
}

bool touches(const Segment& line, const Box& box) {
    const Vec half = (line.to - line.from) * 0.5;
    const Vec offset = line.middle() - box.centre;
    const double across = std::abs(dot(half, box.right));
    const double along = std::abs(dot(half, box.back()));
    const double width = box.half_width + noise;
    const double depth = box.half_depth + noise;
    return std::abs(dot(offset, box.right)) <= width + across && std::abs(dot(offset, box.back())) <= depth + along &&
           std::abs(cross(half, offset)) <= width * along + depth * across;
}

Segment shortest_line(const Box& a, const Box& b) {
    if (separation(a, b) <= 0) {
        const Vec shared = a.nearest(b.nearest(a.centre));
        return {shared, shared};
    }
    Segment best;
    Segment equally_good;
    double least = unbounded;
    const auto consider = [&](Segment line) {
        constexpr double tie = 1e-9;
        const double length = line.length();
        if (length < least - tie) {
            least = length;
            best = equally_good = line;
        } else if (length < least + tie && norm(line.from - best.from) > norm(equally_good.from - best.from)) {
            equally_good = line;
        }
    };
    for (const Vec corner : a.corners()) {
        consider({corner, b.nearest(corner)});
    }
    for (const Vec corner : b.corners()) {
        consider({a.nearest(corner), corner});
    }
    // Between parallel edges every line is as short; the middle one is the clearest to draw.
    return {(best.from + equally_good.from) * 0.5, (best.to + equally_good.to) * 0.5};
}

} // namespace sandtable
