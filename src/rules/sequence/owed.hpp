#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// A test is owed only once at a time, unless it is one for each target or this is owed `besides`.
void owe_test(Step& step, Subject subject, OwedTest owed, bool besides = false);
void owe_move(Step& step, Unit& unit, OwedMove owed);
/// Forbids going on while anything is owed.
void require_nothing_owed(Step& step);

/// Forbids beginning the next of a series while a test, move or choice is owed that does not wait for it.
void require_earlier_things_done(Step& step);
[[nodiscard]] bool is_anything_owed(Step& step);

} // namespace sandtable::rules
