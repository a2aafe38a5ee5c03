#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Charges a change of formation, or between open and close order, to the unit's turn.
void spend_change(Step& step, Unit& unit, bool changes_order);

} // namespace sandtable::rules
