#pragma once

#include "objections.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::rules {

/// Why the phase does not let the subject do this. `what` is an activity, event or test.
[[nodiscard]] std::optional<Refusal> why_not_in_phase(const Ruleset& ruleset, const Battle& battle,
                                                      std::string_view what, Subject subject);
/// An objection if the phase is another side's.
[[nodiscard]] std::optional<Refusal> why_not_acting(const Battle& battle, const Phase& phase, Subject subject);
/// The first of the ruleset's conditions for an activity that the unit does not meet.
[[nodiscard]] std::optional<Refusal> why_not_activity(Activity activity, const PieceScope& unit);

/// Forbids what the phase or the pieces' orders do not allow.
void require_allowed(Step& step, std::string_view what, const std::vector<Subject>& subjects);
/// What expressions are told of an activity that these units do together.
[[nodiscard]] Occasion activity_occasion(Step& step, const std::vector<Subject>& units);
/// Takes the ruleset's effects of an activity that has been done.
void pay_for_activity(Step& step, Activity activity, const std::vector<Subject>& units, Occasion occasion);
/// Does an activity with the pieces, if it is allowed, and charges what it costs.
void do_activity(Step& step, Activity activity, const Ids& ids, const std::function<void()>& work);
/// The best pace of the unit's orders that allow a motion or, if none does, their worst.
[[nodiscard]] double pace_under_orders(const PieceScope& unit, const Motion& motion, MoveKind kind);
/// Forbids a motion or a change of formation that none of the unit's orders allows.
void hold_to_orders(Step& step, Unit& unit, const Movement& move);
void hold_to_orders(Step& step, const Unit& unit, const Unit& changed, bool changes_order);

} // namespace sandtable::rules
