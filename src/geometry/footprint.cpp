#include "sandtable/geometry/footprint.hpp"

namespace sandtable {
namespace {

bool coincide(double a, double b) {
    return std::abs(a - b) < 1e-7;
}

/// Grows `into` over `next` if the two share a whole edge.
bool absorb(Box& into, const Box& next) {
    if (into.right != next.right) {
        return false;
    }
    const Vec offset = next.centre - into.centre;
    const double across = dot(offset, into.right);
    const double along = dot(offset, into.back());
    if (coincide(along, 0) && coincide(into.half_depth, next.half_depth) &&
        coincide(std::abs(across), into.half_width + next.half_width)) {
        into.centre = into.centre + into.right * std::copysign(next.half_width, across);
        into.half_width += next.half_width;
        return true;
    }
    if (coincide(across, 0) && coincide(into.half_width, next.half_width) &&
        coincide(std::abs(along), into.half_depth + next.half_depth)) {
        into.centre = into.centre + into.back() * std::copysign(next.half_depth, along);
        into.half_depth += next.half_depth;
        return true;
    }
    return false;
}

/// The parts that may lie within `reach` of `other`, each with a lower bound of its distance, nearest first.
std::vector<std::pair<double, const Box*>> parts_near(const Footprint& footprint, const Box& other, double reach) {
    std::vector<std::pair<double, const Box*>> found;
    for (const Box& part : footprint.parts()) {
        if (const double gap = separation(part, other); gap <= reach) {
            found.emplace_back(gap, &part);
        }
    }
    std::ranges::sort(found);
    return found;
}

} // namespace

Footprint::Footprint(std::span<const Box> bases, Pose origin) {
    parts_.reserve(std::min<std::size_t>(bases.size(), 3));
    for (const Box& base : bases) {
        if (parts_.empty() || !absorb(parts_.back(), base)) {
            parts_.push_back(base);
            continue;
        }
        while (parts_.size() > 1 && absorb(parts_[parts_.size() - 2], parts_.back())) {
            parts_.pop_back();
        }
    }
    const Frame frame(origin);
    Bounds local;
    for (Box& part : parts_) {
        local.add(part.bounds());
        part = part.placed(frame);
        bounds_.add(part.bounds());
    }
    if (!local.empty()) {
        hull_ = Box::of(local).placed(frame);
    }
}

Footprint Footprint::moved(const Motion& motion) const {
    Footprint result;
    for (const Box& part : parts_) {
        result.parts_.push_back(part.moved(motion));
        result.bounds_.add(result.parts_.back().bounds());
    }
    result.hull_ = hull_.moved(motion);
    return result;
}

Vec Footprint::nearest(Vec point) const {
    Vec best{unbounded, unbounded};
    for (const Box& part : parts_) {
        if (const Vec candidate = part.nearest(point); norm(candidate - point) < norm(best - point)) {
            best = candidate;
        }
    }
    return best;
}

std::optional<Segment> shortest_line(const Footprint& a, const Footprint& b, double limit) {
    double least = limit + noise;
    if (a.empty() || b.empty() || separation(a.hull(), b.hull()) >= least) {
        return std::nullopt;
    }
    if (a.parts().size() == 1 && b.parts().size() == 1) {
        const Segment line = shortest_line(a.parts().front(), b.parts().front());
        return line.length() < least ? std::optional(line) : std::nullopt;
    }
    std::optional<Segment> best;
    const auto others = parts_near(b, a.hull(), least);
    for (const auto& [own_gap, own] : parts_near(a, b.hull(), least)) {
        for (const auto& [other_gap, other] : others) {
            if (std::max(own_gap, other_gap) >= least) {
                break;
            }
            if (separation(*own, *other) >= least) {
                continue;
            }
            if (const Segment line = shortest_line(*own, *other); line.length() < least) {
                least = line.length();
                best = line;
            }
        }
    }
    return best;
}

std::optional<Overlap> overlap(const Footprint& a, const Footprint& b, double tolerance) {
    if (a.empty() || b.empty() || within(-separation(a.hull(), b.hull()), tolerance)) {
        return std::nullopt;
    }
    std::optional<Overlap> deepest;
    const auto others = parts_near(b, a.hull(), 0);
    for (const auto& own : parts_near(a, b.hull(), 0)) {
        for (const auto& other : others) {
            const double depth = -separation(*own.second, *other.second);
            if (!within(depth, tolerance) && (!deepest || depth > deepest->depth)) {
                deepest = Overlap{depth, shortest_line(*own.second, *other.second).from};
            }
        }
    }
    return deepest;
}

} // namespace sandtable
