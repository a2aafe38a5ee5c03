#pragma once

#include "sandtable/io/battle_file.hpp"
#include "support/scratch.hpp"

namespace sandtable::support {

/// A deployment under a small ruleset that has counters, a test with a target, orders and phases.
inline Game raid() {
    return io::load_battle(source_path("tests/gui/raid/raid.battle.json"));
}

} // namespace sandtable::support
