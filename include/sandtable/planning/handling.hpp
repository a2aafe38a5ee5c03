#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

// What a player asks of some pieces, as actions. The first of `ids` sets the facing of the group.
namespace sandtable::planning {

/// Moves them together, `by.x` to their right and `by.y` to their rear.
[[nodiscard]] Actions step_by(const Game& game, const Report& report, const Ids& ids, Vec by);
/// Any rigid motion of them, as a pivot and a move.
[[nodiscard]] Actions carry(const Game& game, const Ids& ids, const Motion& motion);
/// Brings the others into the facing of the first, with their fronts on its line.
[[nodiscard]] Actions align_fronts(const Game& game, const Report& report, const Ids& ids);
/// Makes the gaps between them equal, leaving the two at the ends where they are.
[[nodiscard]] Actions space_evenly(const Game& game, const Report& report, const Ids& ids);
/// Puts pieces from the reserve in a row round a point, facing as their side does, with the characters behind.
[[nodiscard]] Actions bring_on(const Game& game, const Report& report, const Ids& ids, Vec at);
/// The same, at the clear place in their side's zone that is nearest to the middle of it.
[[nodiscard]] Actions bring_on_anywhere(const Game& game, const Report& report, const Ids& ids);

/// The pieces with the whole of every brigade that they are in or command, and the characters who stand in those.
[[nodiscard]] Ids with_their_brigades(const Battle& battle, const Ids& ids);
/// Why these units may not be added to his brigade as it now is.
[[nodiscard]] std::optional<Message> objection_to_adding(const Game& game, const Character& commander,
                                                         const Ids& units);

/// Copies of pieces for a battle, with new ids, names that are not yet in use, and their links to each other kept.
/// They go to `side` if that is given, and are shifted on the table by `shift`, or with none go into reserve.
[[nodiscard]] act::Put copies_of(const Forces& pieces, const Battle& into, const std::string& side,
                                 std::optional<Vec> shift);

} // namespace sandtable::planning
