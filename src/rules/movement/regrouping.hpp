#pragma once

#include "rules/actions/step.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::rules {

/// The ground that a unit's bases cross, under the sequence of play, as they go to their places in a new formation.
/// Forbids them ground that they cannot enter. The unit must still stand as it `was`.
[[nodiscard]] Route regrouping_route(Step& step, const Unit& unit, const Arrangement& was, const Arrangement& now);

} // namespace sandtable::rules
