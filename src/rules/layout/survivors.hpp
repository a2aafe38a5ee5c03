#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Parts characters from the units that are `gone`, and are about to be removed. One who had joined such a unit is left
/// where he stood or, since he now has a base of his own, on the nearest free ground.
void release_characters(Step& step, const IdSet& gone);

} // namespace sandtable::rules
