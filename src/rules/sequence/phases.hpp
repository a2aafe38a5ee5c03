#pragma once

#include "rules/actions/step.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::rules {

/// The pieces that a subject could aim at under some conditions, the nearest first. One of which it is not known
/// whether the conditions hold is among them.
[[nodiscard]] std::vector<Subject> targets_for(const PieceScope& scope, TestTarget kind, const Conditions& allow,
                                               std::size_t most);
/// The side of a piece before which the middle of another lies, whether or not it counts as having flanks.
[[nodiscard]] Arc face_toward(const PieceScope& piece, Subject other);
/// Null in free play.
[[nodiscard]] const Phase* phase_of(const Ruleset& ruleset, const Battle& battle);
/// All but the pieces that are off the table.
[[nodiscard]] std::vector<Subject> in_play(const Battle& battle, Holder holder);
/// Those who act at this stage and are in play.
[[nodiscard]] std::vector<Subject> actors(const Battle& battle, Holder holder);
/// Does what the phase has for afterwards, if this was the last of the tests that it owes.
void after_test(Step& step, std::string_view test);
/// Takes off the losses that were waiting for the rest of the phase's tests, but decides nothing by them.
void break_off_phase(Step& step);
/// Where units act one at a time, a test whose target has gone out of reach is aimed afresh, or else dropped. It ends
/// each action.
void review_waiting_tests(Step& step);
/// Lets everyone off what the phase itself has called for.
void drop_phases_own(Step& step);
void begin_stage(Step& step, const Stage& stage);

} // namespace sandtable::rules
