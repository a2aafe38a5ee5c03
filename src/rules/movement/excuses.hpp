#pragma once

#include "rules/actions/step.hpp"

// What the rules did is nobody's error. Under the sequence of play, a gap or closeness that is left by a compulsory
// move, a charge or the end of a fight is only a warning until the pieces have had a turn in which to move. An excuse
// changes nothing but that severity, so a brigade breaks all the same.
namespace sandtable::rules {

/// Excuses such errors, if the action that the step has finished made them.
void excuse_what_rules_did(Step& step, const Battle& before);
[[nodiscard]] bool is_excused(const Battle& battle, const Finding& finding);
/// Forgets the excuses for what has been mended.
void forget_needless_excuses(Step& step);
/// As a turn ends, forgets those whose time is up.
void forget_spent_excuses(Step& step);

} // namespace sandtable::rules
