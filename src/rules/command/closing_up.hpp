#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// How far each gap in a brigade is past its limit, by the id of the piece that it is reported on.
using Gaps = std::map<std::string, double>;
/// The gaps in the unit's brigade, if the ruleset gives time to close those that losses open.
[[nodiscard]] Gaps gaps_around(const Step& step, const Unit& unit);
/// Gives that time for the gaps that the unit's losses have opened.
void excuse_gaps(Step& step, const Unit& unit, const Gaps& before);

} // namespace sandtable::rules
