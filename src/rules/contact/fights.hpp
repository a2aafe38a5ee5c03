#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Makes the unit and the enemies in contact with it opponents, and answers those that were not yet.
std::vector<Subject> engage(Step& step, Subject unit);
/// Brings a hidden piece into view if the test that it takes is a shot: one whose conditions ask `in_range`.
void give_shooter_away(Step& step, Subject shooter, const Test& test);
/// Notes whom a unit touches before and after a move, and forbids an order to walk out of a fight.
void move_in_fight(Step& step, Unit& unit, const Footprint& from, const Footprint& to, bool ordered);
/// Finds opponents for the units that are engaged without any, as a scenario may have them.
void pair_fighters(Step& step);
/// Ends the fight of each unit whose opponents are all gone from it.
void end_fights(Step& step);
/// False if nothing has changed that `end_fights` goes by.
[[nodiscard]] bool may_end_a_fight(const Ruleset& ruleset, const Battle& before, const Battle& after);

} // namespace sandtable::rules
