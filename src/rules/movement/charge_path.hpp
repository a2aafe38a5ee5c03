#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/charge.hpp"

// Both units must be on the table, and `most_wheel` is in degrees. These throw expr::Error where the ruleset's
// expressions for terrain fail.
namespace sandtable::rules {

/// The length of the shortest clear wheel and run that brings the unit into contact with the target, with what terrain
/// adds. Unset if there is none, whatever the unit's allowance.
[[nodiscard]] std::optional<double> charge_cost(const World& world, Subject unit, Subject target, double most_wheel);

/// The best path that reaches the target within the allowance or, failing that, the one to set out along. Unset if no
/// wheel brings the target ahead of the unit.
[[nodiscard]] std::optional<ChargePath> charge_path(const World& world, Subject unit, Subject target, double most_wheel,
                                                    double allowance);

/// See Routes::can_plainly_charge.
[[nodiscard]] bool has_plain_charge(const World& world, Subject unit, Subject target, double most_wheel,
                                    double allowance);

/// See Routes::can_charge.
[[nodiscard]] bool has_charge(const World& world, Subject unit, Subject target, double most_wheel, double allowance);

} // namespace sandtable::rules
