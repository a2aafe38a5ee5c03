#include "designer.hpp"

namespace sandtable::support {

Scene designer_game(const std::string& name) {
    return {"'" SANDTABLE_SOURCE_DIR "/tests/data/designer/" + name + ".json'",
            "type: foot, formation: block, count: 10, files: 5", "name: Chief"};
}

Scene medley() {
    return designer_game("medley")
        .with("name: Medley")
        .unit("a", "name: Guards, at: [400, 650]")
        .unit("b", "name: Musketeers, at: [700, 650]")
        .unit("x", "name: Militia, side: blue, at: [400, 350, 180]")
        .unit("y", "name: Dragoons, side: blue, at: [750, 300, 180]");
}

} // namespace sandtable::support
