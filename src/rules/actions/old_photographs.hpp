#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Drops photographs of past turns, evenly, if the battle's file would otherwise come near its limit.
void thin_photographs(Step& step);

} // namespace sandtable::rules
