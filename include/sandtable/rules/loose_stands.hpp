#pragma once

#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// The unit with its loose stands straightened into the legal formation that takes the least movement.
/// Unset if it has no loose stands, or none that it may use can be made of them.
[[nodiscard]] std::optional<Unit> dressed(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance);

} // namespace sandtable::rules
