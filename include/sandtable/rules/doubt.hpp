#pragma once

#include <cmath>

namespace sandtable::rules {

/// The share by which a table may differ from its stated size without photographs showing it.
inline constexpr double unnoticed_scale_error = 0.012;

/// How far out a distance of that length may be, if its ends are together `at_ends` out. Typed places have no doubt.
[[nodiscard]] inline double doubt_over(double length, double at_ends) {
    return at_ends > 0 && std::isfinite(length) ? std::hypot(at_ends, unnoticed_scale_error * length) : at_ends;
}

/// Whether a piece that is now seen `shift` from its place, and far more surely than before, may have stood there all
/// along.
[[nodiscard]] inline bool only_corrects(double shift, double old_error, double new_error) {
    return new_error > 0 && old_error > 3 * new_error && shift <= old_error;
}

} // namespace sandtable::rules
