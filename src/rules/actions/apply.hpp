#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Does what `apply` does, with a survey that may have seen the battle before. Unless it is refused, it takes the log
/// out of `battle`, so that adding to the log need not copy it.
[[nodiscard]] Outcome apply_with(Survey& survey, Battle& battle, const Action& action);

/// Gives a battle back its log of so many lines, out of a later one that has added to it.
void take_log_back(Battle& earlier, Battle& later, std::size_t lines);

/// Does what `apply_all` does, with a survey that may have seen the battle before.
[[nodiscard]] Outcome apply_in_turn(Survey& survey, const Battle& battle, const Actions& actions);

} // namespace sandtable::rules
