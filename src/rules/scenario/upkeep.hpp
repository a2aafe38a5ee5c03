#pragma once

#include "rules/actions/step.hpp"

// Keeping a scenario in step with the battle around it.
namespace sandtable::rules {

/// Reports what a scenario or the ruleset names and the battle lacks, and reinforcements that are deployed.
void judge_scenario(Survey& survey);
/// Leaves out of the scenario every piece that the battle does not have.
void forget_absent_pieces(Battle& battle);
/// For a scenario that has just replaced another: spells its pieces as the battle does, and keeps what has happened.
void carry_over_scenario(Battle& battle, const Scenario& was);

} // namespace sandtable::rules
