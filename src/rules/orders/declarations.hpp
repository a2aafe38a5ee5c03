#pragma once

#include "rules/actions/step.hpp"

// Events that a player raises. Under the sequence of play, an order, the event that it stands for and the move that
// carries it out are one thing, and all three come through here.
namespace sandtable::rules {

/// Forbids the event unless its own conditions allow it and, under the sequence of play, the phase and a unit's orders.
/// A unit with no order takes up the one that stands for the event. Answers the occasion with its target found.
Occasion require_may_raise(Step& step, Subject subject, const Event& event, Occasion occasion);

/// Declares the charge of a unit that is about to move under an order to attack, unless it has done so.
void declare_ordered_charge(Step& step, Subject unit);

} // namespace sandtable::rules
