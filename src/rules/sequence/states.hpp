#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Gives a stat or state a value, or with none its default, and does what follows from that.
void set_attribute(Step& step, Subject subject, const Attribute& attribute, const std::optional<Datum>& value,
                   Since cause = {});
/// Ends the states that have a meaning, with no line in the log.
void end_states(Step& step, Unit& unit, StateMeaning meaning);
/// Ends the states that lapse, and refills the decks that do so, at that moment or at the end of that phase.
void lapse_states(Step& step, std::string_view moment);

} // namespace sandtable::rules
