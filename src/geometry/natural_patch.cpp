#include "sandtable/geometry/region.hpp"

#include <random>

namespace sandtable {

namespace {

/// The direction, in degrees clockwise from the x axis, in which the points spread most.
double main_axis_of(const std::vector<Vec>& points) {
    Vec middle;
    for (const Vec point : points) {
        middle = middle + point * (1.0 / static_cast<double>(points.size()));
    }
    Vec doubled; // Squaring doubles each angle, so that opposite directions add up.
    for (const Vec point : points) {
        const Vec way = point - middle;
        doubled = doubled + Vec{way.x * way.x - way.y * way.y, 2 * way.x * way.y};
    }
    return to_degrees(std::atan2(doubled.y, doubled.x)) / 2;
}

Region turned_back(Region region, double degrees) {
    std::ranges::transform(region.points, region.points.begin(),
                           [&](Vec point) { return turned(point, {}, -degrees); });
    return region;
}

} // namespace

Size Region::size() const {
    if (width) {
        double length = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            length += norm(points[i] - points[i - 1]);
        }
        return {length, *width};
    }
    // A square spreads alike in all directions.
    const double axis = points.size() == 4 ? facing_of(points[1] - points[0]) : main_axis_of(points);
    const Size sides = turned_back(*this, axis).bounds().size();
    return {std::max(sides.width, sides.depth), std::min(sides.width, sides.depth)};
}

Region natural_patch(Pose centre, Size size, unsigned seed) {
    constexpr int corners = 20;
    std::minstd_rand random(seed + 1);
    random.discard(3); // The first numbers of neighbouring seeds are alike.
    // A circle, bent by waves of two to five lobes.
    std::array<double, 4> phases{};
    std::ranges::generate(phases, [&] { return static_cast<double>(random() % 360); });
    Region patch;
    for (int corner = 0; corner < corners; ++corner) {
        const double degrees = 360.0 * corner / corners;
        double radius = 1;
        for (int lobes = 2; const double phase : phases) {
            radius += 0.2 / lobes * std::sin(to_radians(lobes * degrees + phase));
            ++lobes;
        }
        patch.points.push_back(right_of(degrees) * radius);
    }
    patch = turned_back(patch, main_axis_of(patch.points));
    const Bounds drawn = patch.bounds();
    const Frame frame(centre);
    for (Vec& point : patch.points) {
        const Vec offset = point - drawn.centre();
        point =
            frame.to_table(Vec{offset.x * size.width / drawn.size().width, offset.y * size.depth / drawn.size().depth});
    }
    return patch;
}

} // namespace sandtable
