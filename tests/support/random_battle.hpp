#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::support {

/// A shipped game under a house rule that fills every blank, and gives dice to every test that has none. The values
/// are stand-ins of a playable size, and none is the book's. A game that lacks nothing is returned as it is.
[[nodiscard]] std::shared_ptr<const Ruleset> with_stand_ins(const std::string& ruleset_id);

/// A small battle of a shipped game between `red` and `blue`, legally deployed and not yet started, under
/// `with_stand_ins`. Each side has 3 to 7 units, a move or two from the enemy. The seed decides the troops, their
/// formations and commanders, and the ground.
[[nodiscard]] Game random_battle(const std::string& ruleset_id, unsigned seed);

} // namespace sandtable::support
