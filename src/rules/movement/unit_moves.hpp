#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

void move_by_force(Step& step, Unit& unit, const CompulsoryMove& because, Vec by);

} // namespace sandtable::rules
