#include "gui/tools/gesture.hpp"

namespace sandtable::gui {

double snapped_angle(double degrees, const Pointer& pointer) {
    const double round = 15 * std::round(degrees / 15);
    if (unsnapped(pointer)) {
        return std::round(degrees * 10) / 10;
    }
    return std::abs(degrees - round) < 2.5 ? round : std::round(degrees);
}

} // namespace sandtable::gui
