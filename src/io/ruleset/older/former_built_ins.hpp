#pragma once

#include "io/json/json.hpp"

namespace sandtable::io {

/// Earlier releases had two rules built in: who may try to reform, and how far a charge may wheel. This writes them
/// into a flattened ruleset that says nothing of them, so that it gives the verdicts that it always gave.
[[nodiscard]] Json with_former_built_ins(Json rules);

} // namespace sandtable::io
