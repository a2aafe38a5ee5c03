#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// What follows from an event, whether or not it was allowed. Does nothing where the ruleset has no such event.
void raise_event(Step& step, Subject subject, std::string_view id, const Occasion& occasion = {});
/// Adds to the circumstances of an event that is under way, with the effects that follow only now.
void add_circumstances(Step& step, Subject unit, const Event& event, const Ids& more);
/// Adds what the table now shows to the circumstances of the unit's events that last the turn, with what follows.
void follow_events(Step& step, Subject unit, bool turn_ends);
/// What follows when a unit that is charging has come into contact with enemies that it did not touch before.
void charge_home(Step& step, Subject unit, const std::vector<Subject>& touched_before);
/// The ids of the circumstances that an action names.
[[nodiscard]] Ids circumstances_of(const Ruleset& ruleset, const Ids& written);
/// "wood and under fire"
[[nodiscard]] MessageList circumstance_names(const Ruleset& ruleset, const Ids& circumstances);

} // namespace sandtable::rules
