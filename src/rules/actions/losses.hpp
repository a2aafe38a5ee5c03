#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Takes the bases off, or the whole piece, and raises what follows. Those beyond its last base count for nothing.
void lose_bases(Step& step, Subject subject, act::Lose loss);
/// Counts who has joined each unit. In battle, what his coming or going spoils is excused as for losses.
void make_room_for_characters(Step& step);
/// Counts a piece as lost, and removes it when the step settles.
void destroy(Step& step, Subject piece);

} // namespace sandtable::rules
