#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

void owe_test(Step& step, Subject subject, OwedTest owed);
void owe_move(Step& step, Unit& unit, OwedMove owed);
/// Forbids going on while anything is owed.
void require_nothing_owed(Step& step);

} // namespace sandtable::rules
