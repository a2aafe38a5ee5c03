#include "sandtable/geometry/region.hpp"

#include "boost_geometry.hpp"

namespace sandtable {
namespace {

namespace bg = boost::geometry;
using Ring = bg::model::ring<Vec>;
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

bool meets_convex(const Region& region, const Ring& convex) {
    const double gap = least_over_edges(region, [&](const Edge& edge) {
        double least = unbounded;
        for (std::size_t i = 1; i < convex.size(); ++i) {
            least = std::min(least, bg::distance(edge, Edge(convex[i - 1], convex[i])));
        }
        return least;
    });
    return gap <= region.width.value_or(0) / 2 || region.contains(convex.front()) ||
           bg::covered_by(region.points.front(), convex);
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

bool Region::swept_by(const Box& box, const Motion& motion) const {
    const auto corners = box.grown(-2 * noise).corners();
    const Bounds area = bounds();
    // A turn is approximated by chords that stay within `noise` of the true arc.
    const double radius = norm(box.centre - motion.about) + box.half_width + box.half_depth;
    const double chord = std::min(0.01, std::sqrt(8 * noise / radius));
    const int steps =
        static_cast<int>(std::clamp(std::ceil(std::abs(to_radians(motion.degrees)) / chord), 1.0, 4000.0));
    for (int step = 0; step < steps; ++step) {
        bg::model::multi_point<Vec> passed;
        Bounds reach;
        for (const int end : {step, step + 1}) {
            for (const Vec corner : corners) {
                passed.push_back(motion.part(static_cast<double>(end) / steps)(corner));
                reach.add(passed.back());
            }
        }
        if (!reach.meets(area)) {
            continue;
        }
        Ring hull;
        bg::convex_hull(passed, hull);
        if (meets_convex(*this, hull)) {
            return true;
        }
    }
    return false;
}

} // namespace sandtable
