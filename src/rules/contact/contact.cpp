#include "rules/contact/contact.hpp"

namespace sandtable::rules {

std::optional<Vec> shared_edge(const Box& own, const Box& other, Tolerance tolerance) {
    const double skew = std::remainder(facing_of(other.right) - facing_of(own.right), 90);
    if (!within(std::abs(skew), tolerance.angle) || !within(separation(own, other), tolerance.length)) {
        return std::nullopt;
    }
    Bounds seen;
    for (const Vec corner : other.corners()) {
        seen.add(Vec{dot(corner - own.centre, own.right), dot(corner - own.centre, own.back())});
    }
    const double across = std::min(seen.high.x, own.half_width) - std::max(seen.low.x, -own.half_width);
    const double along = std::min(seen.high.y, own.half_depth) - std::max(seen.low.y, -own.half_depth);
    if (within(std::max(across, along), tolerance.length)) {
        return std::nullopt;
    }
    return across >= along ? own.back() * (seen.centre().y < 0 ? -1 : 1) : own.right * (seen.centre().x < 0 ? -1 : 1);
}

Arc side_toward(double facing, Vec direction) {
    const double turn = turn_between(facing, facing_of(direction));
    if (within(std::abs(turn), 45)) {
        return Arc::Front;
    }
    if (!within(std::abs(turn), 135)) {
        return Arc::Rear;
    }
    return turn < 0 ? Arc::LeftFlank : Arc::RightFlank;
}

int bases_facing(std::span<const Stand> stands, double facing, Arc side) {
    return static_cast<int>(std::ranges::count_if(
        stands, [&](const Stand& stand) { return side_toward(facing, ahead_of(stand.pose.facing)) == side; }));
}

std::array<bool, 4> sides_in_contact(const Footprint& own, double facing, const Footprint& other, Tolerance tolerance) {
    std::array<bool, 4> sides{};
    if (!own.bounds().grown(tolerance.length + noise).meets(other.bounds())) {
        return sides;
    }
    for (const Box& part : own.parts()) {
        for (const Box& theirs : other.parts()) {
            if (const auto edge = shared_edge(part, theirs, tolerance)) {
                sides.at(static_cast<std::size_t>(side_toward(facing, *edge))) = true;
            }
        }
    }
    return sides;
}

bool lined_up(const Box& own, const Box& other, Tolerance tolerance) {
    const auto meets_a_corner = [&](Vec corner) {
        return std::ranges::any_of(other.corners(), [&](Vec theirs) {
            const Vec off = theirs - corner;
            return within(std::max(std::abs(dot(off, own.right)), std::abs(dot(off, own.back()))), tolerance.length);
        });
    };
    return shared_edge(own, other, tolerance) && std::ranges::any_of(own.corners(), meets_a_corner);
}

} // namespace sandtable::rules
