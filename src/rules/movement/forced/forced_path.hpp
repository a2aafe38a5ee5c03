#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/route.hpp"

// Which way a compulsory move goes, with whom, and how far. The unit must be on the table.
namespace sandtable::rules {

[[nodiscard]] ForcedPath forced_path(const World& world, Subject unit, const OwedMove& owed, double wanted,
                                     double veer);
/// As much of a shift as there is room for, with no turning or veering.
[[nodiscard]] ForcedPath forced_path(const World& world, Subject unit, const CompulsoryMove& rule, Vec by);
/// Whether a unit that makes an owed move by this shift has been kept from going the whole way. Where the ruleset lacks
/// the distance, it has if it does not move at all or ends against an obstacle.
[[nodiscard]] bool is_blocked(const World& world, Subject unit, const OwedMove& owed, Vec shift);

} // namespace sandtable::rules
