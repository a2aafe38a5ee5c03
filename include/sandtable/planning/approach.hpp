#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/rules/route.hpp"

// Fitting a move by hand to the rules.
namespace sandtable::planning {

/// The first thing that would stop any of the pieces in a motion, which may be a rule that cannot be worked out. Unset
/// in deployment, where nothing does.
[[nodiscard]] std::optional<rules::Limit> first_limit(const Game& game, const Report& report, const Ids& ids,
                                                      const Motion& motion, rules::MoveKind kind);

/// A lawful turn and move that bring a unit's front against the side of an enemy that it is coming at, as near to
/// `wanted` as leaves a base in contact. Empty if there is none.
[[nodiscard]] Actions line_up_with(const Game& game, const Report& report, std::size_t unit, std::size_t enemy,
                                   Vec wanted);

} // namespace sandtable::planning
