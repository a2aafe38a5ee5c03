// What lies in an arc of fire, and the ground that a skirmish line holds.
#include "sandtable/rules/measuring.hpp"

namespace sandtable::rules {
namespace {

/// The part of a convex outline in which `dot(point, normal)` is at most `limit`.
std::vector<Vec> clipped(const std::vector<Vec>& outline, Vec normal, double limit) {
    std::vector<Vec> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec from = outline[i];
        const Vec to = outline[(i + 1) % outline.size()];
        const double from_beyond = dot(from, normal) - limit;
        const double to_beyond = dot(to, normal) - limit;
        if (from_beyond <= 0) {
            kept.push_back(from);
        }
        if ((from_beyond <= 0) != (to_beyond <= 0)) {
            kept.push_back(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
        }
    }
    return kept;
}

/// The skirmish lines in the unit's own frame.
std::vector<Box> local_skirmish_lines(const Arrangement& unit) {
    const bool all_skirmish = unit.formation && unit.formation->screen;
    const Frame frame(unit.at.value_or(Pose{}));
    std::vector<Bounds> bases;
    for (const Stand& stand : unit.stands) {
        if (all_skirmish || stand.skirmisher) {
            bases.push_back(Box::at(frame.to_local(stand.pose), stand.size).bounds());
        }
    }
    std::ranges::sort(bases, {}, [](const Bounds& base) { return base.low.y; });
    std::vector<Box> lines;
    for (auto base = bases.begin(); base != bases.end();) {
        // Loose stands of one rank may be staggered by half their depth.
        const double rank_ends = base->low.y + 0.75 * base->size().depth;
        Bounds rank;
        for (; base != bases.end() && base->low.y <= rank_ends; ++base) {
            rank.add(*base);
        }
        lines.push_back(Box::of(rank));
    }
    return lines;
}

} // namespace

bool reaches_into(const Box& body, Arc arc, const Footprint& target) {
    const std::array outwards{-body.back(), -body.right, body.right, body.back()}; // In the order of Arc.
    const Vec outward = outwards.at(static_cast<std::size_t>(arc));
    const Vec along{-outward.y, outward.x};
    const Vec middle_of_edge = body.centre + outward * body.extent_along(outward);
    const double half_edge = body.extent_along(along);
    return std::ranges::any_of(target.parts(), [&](const Box& part) {
        std::vector<Vec> outline;
        outline.reserve(4);
        for (const Vec corner : part.corners()) {
            outline.push_back(corner - middle_of_edge);
        }
        outline = clipped(outline, along - outward, half_edge + noise);
        outline = clipped(outline, -along - outward, half_edge + noise);
        // Behind the body's middle the two lines have crossed.
        return !clipped(outline, -outward, body.extent_along(outward)).empty();
    });
}

std::vector<Box> skirmish_lines(const Arrangement& unit) {
    std::vector<Box> lines = local_skirmish_lines(unit);
    for (Box& line : lines) {
        line = line.placed(Frame(unit.at.value_or(Pose{})));
    }
    return lines;
}

Footprint target_ground(const Arrangement& unit) {
    std::vector<Box> ground = local_skirmish_lines(unit);
    if (ground.empty() || !unit.at || unit.fault()) {
        return unit.footprint;
    }
    const Frame frame(*unit.at);
    const bool all_skirmish = unit.formation && unit.formation->screen;
    for (const Stand& stand : unit.stands) {
        if (!all_skirmish && !stand.skirmisher) {
            ground.push_back(Box::at(frame.to_local(stand.pose), stand.size));
        }
    }
    for (const Stand& place : unit.character_places) {
        ground.push_back(Box::at(frame.to_local(place.pose), place.size));
    }
    return {ground, *unit.at};
}

} // namespace sandtable::rules
