#include "sandtable/geometry/pose.hpp"

namespace sandtable {

double turn_between(double from, double to) {
    return normal_angle(to - from + 180) - 180;
}

Vec right_of(double facing) {
    const double angle = normal_angle(facing);
    if (angle == 0 || angle == 180) {
        return {angle == 0 ? 1.0 : -1.0, 0};
    }
    if (angle == 90 || angle == 270) {
        return {0, angle == 90 ? 1.0 : -1.0};
    }
    // The bases of a unit ask for one facing after another.
    thread_local std::pair<double, Vec> last;
    if (last.first != angle) {
        last = {angle, {std::cos(to_radians(angle)), std::sin(to_radians(angle))}};
    }
    return last.second;
}

Vec ahead_of(double facing) {
    const Vec right = right_of(facing);
    return {right.y, -right.x};
}

double facing_of(Vec direction) {
    return normal_angle(to_degrees(std::atan2(direction.x, -direction.y)));
}

Vec turned(Vec point, Vec about, double degrees) {
    return Frame({about, degrees}).to_table(point - about);
}

} // namespace sandtable
