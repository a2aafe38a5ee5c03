#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// How a unit of loose stands lies on the table. Its stands keep the order that they have in the unit.
[[nodiscard]] Arrangement read_loose(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance);

/// The places in the unit's list of the stands that a loss of that many takes. A gun takes its crew with it.
[[nodiscard]] std::vector<std::size_t> stands_lost(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance,
                                                   const act::Lose& loss, int stands);

} // namespace sandtable::rules
