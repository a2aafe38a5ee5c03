#pragma once

#include <cmath>

namespace sandtable::rules {

/// The share by which a table may differ from its stated size without photographs showing it.
inline constexpr double unnoticed_scale_error = 0.012;

/// How far out a distance of that length may be, if its ends are together `at_ends` out. Typed places have no doubt.
[[nodiscard]] inline double doubt_over(double length, double at_ends) {
    return at_ends > 0 && std::isfinite(length) ? std::hypot(at_ends, unnoticed_scale_error * length) : at_ends;
}

} // namespace sandtable::rules
