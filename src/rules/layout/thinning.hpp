#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Takes bases from a unit of the step's battle that stands as `was`. Some of it must be left.
///
/// A front that narrows does so at the end that the loss names, or else the one that the unit's owner has chosen.
/// With neither, it narrows evenly in free play, and under the sequence of play at the end that it can best spare.
void remove_bases(Step& step, Unit& unit, const Arrangement& was, act::Lose loss);

} // namespace sandtable::rules
