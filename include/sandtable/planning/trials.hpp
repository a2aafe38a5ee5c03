#pragma once

#include "sandtable/rules/position.hpp"

// Finding what troops can do by trying the rules on an empty table. These throw expr::Error where a rule fails.
namespace sandtable::planning {

inline constexpr Subject tried_unit{Holder::Unit, 0};
inline constexpr Subject tried_enemy{Holder::Unit, 1};
inline constexpr double far_apart = 2'000;

/// The two in free play. With no distance they are in contact. The position must not outlast the ruleset.
[[nodiscard]] rules::Position facing_each_other(const Ruleset& ruleset, const Unit& unit, const Unit& enemy,
                                                std::optional<double> apart);
/// With a stage but no phase, the rules of the sequence of play hold and nothing is out of turn.
[[nodiscard]] rules::Position in_sequence(rules::Position position);
[[nodiscard]] rules::Position as_charging(rules::Position position);

/// How far the tried unit may move. Unset where the rules lack the value.
[[nodiscard]] std::optional<double> allowance_of(const rules::Position& position);
[[nodiscard]] bool may_attack(const rules::Position& position, const Test& test);
/// Nothing unless the troops shoot.
[[nodiscard]] double range_of(const Ruleset& ruleset, const Unit& sample);

} // namespace sandtable::planning
