#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Does what `apply_all` does, with a survey that may have seen the battle before.
[[nodiscard]] Outcome apply_in_turn(Survey& survey, const Battle& battle, const Actions& actions);

} // namespace sandtable::rules
