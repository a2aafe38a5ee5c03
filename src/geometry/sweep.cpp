#include "sandtable/geometry/sweep.hpp"

#include <span>

namespace sandtable {
namespace {

/// A box, or an edge of a region: its corners or ends, thickened by a radius.
struct Convex {
    std::span<const Vec> points;
    Vec right; ///< A unit vector along one of its sides.
    double radius = 0;
};

/// Keeps the part of the span in which `start + rate * share` is above zero.
void keep_positive(Span& span, double start, double rate) {
    if (rate > 0) {
        span.from = std::max(span.from, -start / rate);
    } else if (rate < 0) {
        span.to = std::min(span.to, -start / rate);
    } else if (start <= 0) {
        span.to = -1;
    }
}

/// Directions all round, which make a rounded end exact to a two-hundredth of its radius.
const std::array<Vec, 16>& rounding_axes() {
    static const auto axes = [] {
        std::array<Vec, 16> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            all.at(i) = right_of(180.0 * static_cast<double>(i) / static_cast<double>(all.size()));
        }
        return all;
    }();
    return axes;
}

/// Two convex shapes overlap while they do so along every axis.
std::optional<Span> straight_span(const Box& box, Vec shift, double spread, const Convex& shape, double depth) {
    Span span;
    const auto overlap_along = [&](Vec axis) {
        double low = unbounded;
        double high = -unbounded;
        for (const Vec point : shape.points) {
            low = std::min(low, dot(point - box.centre, axis));
            high = std::max(high, dot(point - box.centre, axis));
        }
        const double reach = box.extent_along(axis) + shape.radius - depth;
        const double widening = spread * std::abs(cross(shift, axis));
        keep_positive(span, reach - low, widening + dot(shift, axis));
        keep_positive(span, reach + high, widening - dot(shift, axis));
        return span.from < span.to;
    };
    const bool meets = overlap_along({-shape.right.y, shape.right.x}) && overlap_along(shape.right) &&
                       overlap_along(box.right) && overlap_along(box.back()) &&
                       (shape.radius == 0 || std::ranges::all_of(rounding_axes(), overlap_along));
    return meets ? std::optional(span) : std::nullopt;
}

/// The widest gap between the two along any axis: negative by the depth of an overlap, and never more than their
/// distance. Where they are near it is within a two-hundredth of the radius of that.
double gap_to(const Box& box, const Convex& shape) {
    double widest = -unbounded;
    const auto measure = [&](Vec axis) {
        double low = unbounded;
        double high = -unbounded;
        for (const Vec point : shape.points) {
            low = std::min(low, dot(point - box.centre, axis));
            high = std::max(high, dot(point - box.centre, axis));
        }
        widest = std::max(widest, std::max(low, -high) - box.extent_along(axis));
    };
    std::ranges::for_each(std::array{Vec{-shape.right.y, shape.right.x}, shape.right, box.right, box.back()}, measure);
    if (widest > 0 && widest < shape.radius) { // A rounded end may be what is nearest.
        std::ranges::for_each(rounding_axes(), measure);
    }
    return widest - shape.radius;
}

/// A turn is looked at after each millimetre of travel in which anything can change, and each change is then narrowed
/// down.
void add_turning_spans(Spans& spans, const Box& box, const Motion& motion, const Convex& shape, double depth) {
    constexpr double most_steps = 4000;
    const auto gap_at = [&](double share) { return gap_to(box.moved(motion.part(share)), shape) + depth; };
    const auto is_over = [&](double share) { return gap_at(share) < 0; };
    const double size = std::hypot(box.half_width, box.half_depth);
    const double travel = motion.travel(box.centre) + size * std::abs(to_radians(motion.degrees));
    const int steps = static_cast<int>(std::clamp(std::ceil(travel), 1.0, most_steps));
    bool over = is_over(0);
    if (over) {
        spans.emplace_back();
    }
    for (int step = 1; step <= steps; ++step) {
        Span change{(step - 1.0) / steps, 1.0 * step / steps};
        if (const double gap = gap_at(change.to); (gap < 0) == over) {
            const double safe = (std::abs(gap) - std::abs(depth) - shape.radius / 100) * steps / std::max(travel, 1.0);
            step += static_cast<int>(std::clamp<double>(safe, 0, steps));
            continue;
        }
        for (int halving = 0; halving < 12; ++halving) {
            const double middle = (change.from + change.to) / 2;
            (is_over(middle) == over ? change.from : change.to) = middle;
        }
        over = !over;
        if (over) {
            spans.push_back({change.from, 1});
        } else {
            spans.back().to = change.to;
        }
    }
}

void add_spans(Spans& spans, const Box& box, const Sweep& sweep, const Convex& shape, double depth) {
    if (sweep.motion.degrees != 0) {
        add_turning_spans(spans, box, sweep.motion, shape, depth);
    } else if (const auto span = straight_span(box, sweep.motion.shift, sweep.spread, shape, depth)) {
        spans.push_back(*span);
    }
}

} // namespace

Spans merged(Spans spans) {
    std::ranges::sort(spans, {}, &Span::from);
    Spans result;
    for (const Span span : spans) {
        if (result.empty() || span.from > result.back().to) {
            result.push_back(span);
        } else {
            result.back().to = std::max(result.back().to, span.to);
        }
    }
    return result;
}

Spans without(const Spans& spans, const Spans& taken) {
    Spans left;
    auto next = taken.begin();
    for (Span span : spans) {
        next = std::find_if(next, taken.end(), [&](Span each) { return each.to > span.from; });
        for (auto each = next; each != taken.end() && each->from < span.to; ++each) {
            if (each->from > span.from) {
                left.push_back({span.from, each->from});
            }
            span.from = each->to;
        }
        if (span.from < span.to) {
            left.push_back(span);
        }
    }
    return left;
}

double total_of(const Spans& spans) {
    double total = 0;
    for (const Span span : spans) {
        total += span.to - span.from;
    }
    return total;
}

Bounds Sweep::bounds_of(const Box& box) const {
    Bounds all = box.bounds();
    if (motion.degrees != 0) {
        const double radius = norm(box.centre - motion.about) + std::hypot(box.half_width, box.half_depth);
        const Bounds circle = Bounds{motion.about, motion.about}.grown(radius);
        const Bounds arc = all.grown(radius * std::abs(to_radians(motion.degrees)));
        all = arc.size().width < circle.size().width ? arc : circle;
    }
    all.add(Bounds{all.low + motion.shift, all.high + motion.shift});
    return all.grown(spread * norm(motion.shift));
}

Spans Sweep::over(const Box& box, const Box& other, double depth) const {
    Spans spans;
    if (bounds_of(box).meets(other.bounds())) {
        const std::array corners = other.corners();
        add_spans(spans, box, *this, {corners, other.right}, depth + noise);
    }
    return spans;
}

Spans Sweep::over(const Box& box, const Region& region) const {
    const Box inner = box.grown(-2 * noise);
    const double radius = region.width.value_or(0) / 2;
    const Bounds near = bounds_of(box).grown(radius);
    const std::size_t count = region.points.size();
    Spans spans;
    if (!near.meets(region.bounds())) {
        return spans;
    }
    for (std::size_t i = 0; i < (region.width ? count - 1 : count); ++i) {
        const std::array ends{region.points[i], region.points[(i + 1) % count]};
        Bounds edge{ends[0], ends[0]};
        edge.add(ends[1]);
        if (near.meets(edge)) {
            const double length = norm(ends[1] - ends[0]);
            add_spans(spans, inner, *this, {ends, length > 0 ? (ends[1] - ends[0]) * (1 / length) : Vec{1, 0}, radius},
                      0);
        }
    }
    spans = merged(std::move(spans));
    // Clear of the outline, the box is wholly inside or wholly outside.
    if (!region.width) {
        for (const Span clear : without({Span()}, spans)) {
            if (region.contains(motion.part((clear.from + clear.to) / 2)(box.centre))) {
                spans.push_back(clear);
            }
        }
    }
    return merged(std::move(spans));
}

std::vector<Vec> shifts_within(const Box& box, const Box& other, double distance) {
    constexpr int steps = 48;
    std::vector<double> facings;
    facings.reserve(steps);
    for (int step = 0; step < steps; ++step) {
        facings.push_back(360.0 * step / steps);
    }
    // Just to either side of square with each side, so that both of its ends are found.
    for (const Vec side : {box.right, other.right}) {
        for (const double turn : {0, 90, 180, 270}) {
            facings.push_back(normal_angle(facing_of(side) + turn - 1e-4));
            facings.push_back(normal_angle(facing_of(side) + turn + 1e-4));
        }
    }
    std::ranges::sort(facings);
    std::vector<Vec> outline;
    for (const double facing : facings) {
        const Vec way = ahead_of(facing);
        const auto along = [way](Vec corner) { return dot(corner, way); };
        outline.push_back(std::ranges::max(other.corners(), {}, along) - std::ranges::min(box.corners(), {}, along) +
                          way * distance);
    }
    return outline;
}

std::vector<Vec> clipped(std::vector<Vec> outline, const std::vector<Vec>& convex) {
    for (std::size_t side = 0; side < convex.size(); ++side) {
        const Vec edge = convex[(side + 1) % convex.size()] - convex[side];
        const auto inside = [&](Vec point) { return norm(edge) < 1e-6 ? 0 : cross(edge, point - convex[side]); };
        std::vector<Vec> kept;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec from = outline[i];
            const Vec to = outline[(i + 1) % outline.size()];
            if (inside(from) >= 0) {
                kept.push_back(from);
            }
            if ((inside(from) >= 0) != (inside(to) >= 0)) {
                kept.push_back(from + (to - from) * (inside(from) / (inside(from) - inside(to))));
            }
        }
        outline = std::move(kept);
    }
    return outline;
}

} // namespace sandtable
