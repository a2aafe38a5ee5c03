#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/arrivals.hpp"

namespace sandtable::rules {

/// A reinforcement's entrance as things stand. Where another unit is at the end of its road, it may come on beside it.
[[nodiscard]] std::optional<Entrance> entrance_now(const World& world, const Piece& piece);
/// Whether a piece that stands so has come on there.
[[nodiscard]] bool is_at(const Entrance& entrance, const Ground& ground, const Tolerance& tolerance);

} // namespace sandtable::rules
