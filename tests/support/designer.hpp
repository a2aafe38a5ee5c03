#pragma once

#include "support/scene.hpp"

namespace sandtable::support {

/// A battle under one of the rulesets in tests/data/designer. A unit is 10 foot in two ranks.
[[nodiscard]] inline Scene designer_game(const std::string& name) {
    return Scene("'" SANDTABLE_SOURCE_DIR "/tests/data/designer/" + name + ".json'", "type: foot, count: 10, files: 5",
                 "");
}

/// Two units a side, within shot of each other, in the game that has cards, choices and stages together.
[[nodiscard]] inline Scene medley() {
    return designer_game("medley")
        .with("name: Medley")
        .unit("a", "name: Guards, at: [400, 650]")
        .unit("b", "name: Musketeers, at: [700, 650]")
        .unit("x", "name: Militia, side: blue, at: [400, 350, 180]")
        .unit("y", "name: Dragoons, side: blue, at: [750, 300, 180]");
}

} // namespace sandtable::support
