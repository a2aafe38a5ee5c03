#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// For what may have been made under other rules, so that the battle can always be saved: marks it as orphaned if it
/// uses an id that these lack, sets aside the values that they cannot take, and drops what they cannot play.
void hold_to_rules(Unit& unit, const Ruleset& rules);
void hold_to_rules(Character& character, const Ruleset& rules);
void hold_to_rules(Side& side, const Ruleset& rules);
void hold_to_rules(Terrain& terrain, const Ruleset& rules);

} // namespace sandtable::rules
