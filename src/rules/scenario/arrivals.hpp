#pragma once

#include "rules/actions/step.hpp"
#include "sandtable/rules/arrivals.hpp"

namespace sandtable::rules {

/// One for each reinforcement that should come on now.
[[nodiscard]] std::vector<Owed> arrivals_due(const Ruleset& ruleset, const Battle& battle);
/// For the end of any action: holds each piece that it has brought on to the scenario, and notes those taken off.
void judge_comings_and_goings(Step& step, const Battle& before);
/// Lets a reinforcement that is due wait until the next turn.
void put_off_arrival(Step& step, Subject piece);

} // namespace sandtable::rules
