#pragma once

#include "sandtable/planning/outlook.hpp"
#include "sandtable/rules/sight.hpp"

namespace sandtable::planning {

/// The parts of a unit's reach in which it would be under control.
[[nodiscard]] std::vector<Area> in_command_within(const Game& game, const Report& report, std::size_t unit,
                                                  const Area& reach);
[[nodiscard]] std::vector<Area> field_of_sight(const Game& game, const Report& report, const rules::Sight& sight,
                                               Subject piece);

[[nodiscard]] bool is_in_range_and_arc(const UnitReport& shooter, rules::Shooting shooting, const UnitReport& target);
/// The part of a unit's field of sight that is in its range and its arc of fire.
[[nodiscard]] std::vector<Area> field_of_fire(const Game& game, const Report& report, const rules::Sight& sight,
                                              std::size_t unit, rules::Shooting shooting);

} // namespace sandtable::planning
