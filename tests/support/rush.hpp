#pragma once

#include "sandtable/play/players.hpp"

namespace sandtable::support {

/// A yardstick for the computer players, with none of their code. Each unit charges the nearest enemy that it can
/// reach, or else shoots if that is its trade and it can, or else goes straight for the nearest enemy.
[[nodiscard]] const play::Player& plain_rush();

} // namespace sandtable::support
