#pragma once

#include "io/json/json.hpp"

#include <cmath>

// Values as the reports for programs give them.
namespace sandtable::io {

/// Without the last digits that trigonometry leaves.
[[nodiscard]] inline double tidy(double value) {
    return std::round(value * 1e6) / 1e6;
}

[[nodiscard]] inline Json tidy_or_null(std::optional<double> value) {
    return value ? Json(tidy(*value)) : Json();
}

[[nodiscard]] inline Json id_or_null(const std::string& id) {
    return id.empty() ? Json() : Json(id);
}

} // namespace sandtable::io
