#pragma once

#include "support/scene.hpp"

namespace sandtable::support {

/// Goes on to the next such phase, dropping whatever is owed on the way. A battle that has not begun is started.
inline Scene& go_to(Scene& scene, std::string_view phase) {
    scene.play(scene.battle().turn == 0 ? "{do: start, sequence: true, force: true}" : "{do: next-phase, force: true}");
    while (scene.battle().stage->phase != phase) {
        scene.play("{do: next-phase, force: true}");
    }
    return scene;
}

/// Gives the unit "u" an order in the next phase for that, and goes on to another phase.
inline Scene& ordered(Scene& scene, const std::string& order, std::string_view phase) {
    return go_to(go_to(scene, "orders").play("{do: order, id: u, order: " + order + "}"), phase);
}

} // namespace sandtable::support
