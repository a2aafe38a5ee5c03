#pragma once

#include "rules/movement/movement.hpp"

// A fight that one side is pushed back from, where the players move the units one at a time.
namespace sandtable::rules {

/// Lets the opponents that a unit is about to be pushed out of contact with follow it up.
void invite_follow_up(Step& step, Subject unit, const Movement& move);
/// The compulsory move that a move by hand really is, if all its units follow an opponent up into contact.
[[nodiscard]] const CompulsoryMove* follow_up_of(Step& step, const Movement& move);

} // namespace sandtable::rules
