#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Routers with a base off the table are lost and so, under the sequence of play, are the characters in them.
void remove_fled(Step& step);
/// Does the same, and brigades lose whoever has left it.
void settle_departures(Step& step);

} // namespace sandtable::rules
