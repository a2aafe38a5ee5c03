#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::support {

/// A shipped game with its stand-in values. A game that lacks nothing is returned as it is.
[[nodiscard]] std::shared_ptr<const Ruleset> with_stand_ins(const std::string& ruleset_id);

/// A small battle of a shipped game between `red` and `blue`, legally deployed and not yet started, under
/// `with_stand_ins`. Each side has 3 to 7 units, a move or two from the enemy. The seed decides the troops, their
/// formations and commanders, and the ground.
[[nodiscard]] Game random_battle(const std::string& ruleset_id, unsigned seed);

} // namespace sandtable::support
