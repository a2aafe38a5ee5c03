#pragma once

#include "support/scene.hpp"

namespace sandtable::support {

/// A battle under one of the rulesets in tests/data/designer. A unit is 10 foot in two ranks.
[[nodiscard]] inline Scene designer_game(const std::string& name) {
    return Scene(SANDTABLE_SOURCE_DIR "/tests/data/designer/" + name + ".json", "type: foot, count: 10, files: 5", "");
}

} // namespace sandtable::support
