#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

void end_movement(Step& step, bool turn_ends = false);
/// Whatever is owed or left of the turn. The next follows the `sequence` of play or not, unless the battle is over.
void end_turn(Step& step, bool sequence);
/// Records the turn, and begins the next at its first stage if the battle follows the sequence of play.
void begin_next_turn(Step& step, bool sequence);

} // namespace sandtable::rules
