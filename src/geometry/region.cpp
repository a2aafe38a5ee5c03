#include "sandtable/geometry/region.hpp"

#include "boost_geometry.hpp"
#include "sandtable/geometry/sweep.hpp"
#include <utility>

namespace sandtable {
namespace {

namespace bg = boost::geometry;
using Edge = bg::model::segment<Vec>;

/// Edges are measured one by one, so an outline may run either way round and even cross itself.
template <class Measure>
double least_over_edges(const Region& region, const Measure& measure) {
    double least = unbounded;
    const std::size_t count = region.points.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = i + 1 < count ? i + 1 : (region.width ? i : 0);
        least = std::min(least, measure(Edge(region.points[i], region.points[next])));
    }
    return least;
}

/// Whether the line has the ends of the edge on either side of it, and the edge has those of the line.
bool cuts(const Segment& line, Vec from, Vec to) {
    const Vec along = line.to - line.from;
    return (cross(along, from - line.from) > 0) != (cross(along, to - line.from) > 0) &&
           (cross(to - from, line.from - from) > 0) != (cross(to - from, line.to - from) > 0);
}

} // namespace

Bounds Region::bounds() const {
    Bounds all;
    for (const Vec point : points) {
        all.add(point);
    }
    return all.grown(width.value_or(0) / 2);
}

bool Region::contains(Vec point) const {
    if (!bounds().grown(noise).meets({point, point})) {
        return false;
    }
    const double gap = least_over_edges(*this, [&](const Edge& edge) { return bg::distance(point, edge); });
    if (within(gap, width.value_or(0) / 2)) {
        return true;
    }
    return !width && bg::covered_by(point, bg::model::ring<Vec, true, false>(points.begin(), points.end()));
}

bool Region::crossed_by(const Segment& line) const {
    if (width) {
        const Edge own(line.from, line.to);
        return !within(*width / 2, least_over_edges(*this, [&](const Edge& edge) { return bg::distance(own, edge); }));
    }
    // A line that only grazes the outline misses it when it is nudged to one side.
    const auto cuts_outline = [&](Vec nudge) {
        Vec last = points.back();
        return std::ranges::any_of(points, [&](Vec point) {
            return cuts({line.from + nudge, line.to + nudge}, std::exchange(last, point), point);
        });
    };
    const Vec along = line.to - line.from;
    const Vec aside = Vec{-along.y, along.x} * (noise / std::max(noise, norm(along)));
    return cuts_outline(aside) && cuts_outline(-aside);
}

double Region::angle_to(Pose pose) const {
    if (!width) {
        return 0;
    }
    return least_over_edges(*this, [&](const Edge& edge) {
        const bool holds = edge.first != edge.second && within(bg::distance(pose.position, edge), *width / 2);
        return holds ? std::abs(std::remainder(pose.facing - facing_of(edge.second - edge.first), 180)) : 90;
    });
}

bool Region::swept_by(const Box& box, const Motion& motion) const {
    return !Sweep{motion}.over(box, *this).empty();
}

} // namespace sandtable
