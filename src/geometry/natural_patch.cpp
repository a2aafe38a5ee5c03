#include "sandtable/geometry/region.hpp"

#include <random>

namespace sandtable {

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
