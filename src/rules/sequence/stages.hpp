#pragma once

#include "rules/actions/step.hpp"

// The order of a turn's stages, and going from one to the next.
namespace sandtable::rules {

/// Notes that a phase, a side's turn, the turn or the battle is cut short. `follow_ending` does it.
void cut_short(Step& step, Period span, const std::string& winner);
/// Goes on from whatever has been cut short, unless something is still owed. It ends each action.
void follow_ending(Step& step);
/// At once if the sides are not in the middle of taking turns, and otherwise from the next turn.
void let_go_first(Step& step, const std::string& side);
/// Ends all goes, and drops the choices and draws that nobody had to answer.
void close_stage(Step& step);

} // namespace sandtable::rules
