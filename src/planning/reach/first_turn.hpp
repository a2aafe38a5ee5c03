#pragma once

#include "sandtable/planning/threats.hpp"

namespace sandtable::planning {

[[nodiscard]] FirstTurn try_first_turn(const Ruleset& ruleset, const Unit& unit);

/// Whether the conditions of the ruleset's charge let the unit charge the target. One that is not known is no bar.
/// Throws expr::Error.
[[nodiscard]] bool may_charge(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject unit,
                              const std::string& target);

} // namespace sandtable::planning
