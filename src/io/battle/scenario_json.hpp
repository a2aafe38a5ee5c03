#pragma once

#include "pieces_json.hpp"

namespace sandtable::io {

/// Only its form is checked here. What it names and the battle lacks is a finding.
[[nodiscard]] Scenario read_scenario(const Field& field);
/// An empty object for a battle that has none.
[[nodiscard]] Json scenario_json(const Scenario& scenario);

} // namespace sandtable::io
