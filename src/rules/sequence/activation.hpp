#pragma once

#include "rules/actions/step.hpp"

// Whose go it is, in a phase where pieces act one after another.
namespace sandtable::rules {

/// Makes it the piece's go. That of any other ends, unless it too was begun by this action.
void activate(Step& step, Subject piece);
void end_goes(Step& step);
/// Leaves every piece yet to be activated.
void forget_goes(Step& step);
/// Whether the unit's part in the phase has to wait until it is activated.
[[nodiscard]] bool waits_for_its_go(const Phase& phase, const Battle& battle, Subject subject);
/// The same of a choice, if it is one that the phase itself has put.
[[nodiscard]] bool is_waiting_pick(const Ruleset& ruleset, const Battle& battle, Subject subject, const OwedPick& pick);
/// Whether this is a test that the phase called for, and that has not been begun.
[[nodiscard]] bool is_phases_own(const Phase& phase, const OwedTest& owed);
/// Notes that a piece does something of the phase. If it is not its go, that is forbidden or else begins it.
void begin_go(Step& step, Subject piece);
/// In a strict phase, forbids passing on to the next piece while the last has left something owed.
void require_last_go_done(Step& step);

} // namespace sandtable::rules
