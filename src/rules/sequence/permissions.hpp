#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Forbids what the phase, the pieces' orders or the ruleset's needs do not allow. `what` is an activity, event or
/// test.
void require_allowed(Step& step, std::string_view what, const std::vector<Subject>& subjects);
/// Does an activity with the pieces, if it is allowed, and charges what it costs.
void do_activity(Step& step, Activity activity, const Ids& ids, const std::function<void()>& work);
/// Forbids a motion or a change of formation that none of the unit's orders allows.
void hold_to_orders(Step& step, Unit& unit, const Movement& move);
void hold_to_orders(Step& step, const Unit& unit, const Unit& changed, bool changes_order);

} // namespace sandtable::rules
