#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Takes pieces out of the battle, with everything that refers to them.
void remove_pieces(Step& step, const Ids& ids);

} // namespace sandtable::rules
