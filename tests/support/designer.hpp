#pragma once

#include "support/scene.hpp"

namespace sandtable::support {

/// A battle under one of the rulesets in tests/data/designer. A unit is 10 foot in two ranks.
[[nodiscard]] Scene designer_game(const std::string& name);

/// Two units a side, within shot of each other, in the game that has cards, choices and stages together.
[[nodiscard]] Scene medley();

} // namespace sandtable::support
