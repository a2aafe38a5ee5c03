#pragma once

#include "pieces_json.hpp"

namespace sandtable::io {

/// Only its form is checked here. What it names and the battle lacks is a finding.
[[nodiscard]] Scenario read_scenario(const Field& field);
/// Spells each piece that the scenario names as the battle does.
void respell_arrivals(Battle& battle);
/// An empty object for a battle that has none.
[[nodiscard]] Json scenario_json(const Scenario& scenario);

} // namespace sandtable::io
