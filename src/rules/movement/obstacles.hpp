#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Forbids a unit that regroups on the spot to put bases on the far side of an enemy.
void forbid_leaps(Step& step, const Unit& unit, const Footprint& from, const Footprint& to);
/// Under the sequence of play, and where the ruleset halts units short of the enemy, forbids a unit to touch one that
/// it did not.
void forbid_contact(Step& step, const Unit& unit, const Footprint& from, const Footprint& to);

} // namespace sandtable::rules
