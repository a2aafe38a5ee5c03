#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Moves the markers that lay flush with the far edges of a table whose size has changed.
void keep_cards_in_corners(Battle& battle, Size was);

} // namespace sandtable::rules
