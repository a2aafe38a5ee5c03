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

/// Whether the ground lies within `area`, clear of every piece by at least the ruleset's minimum gap.
[[nodiscard]] bool is_free(const Ruleset& ruleset, const Report& report, const Box& ground, const Bounds& area);

/// Takes them into reserve; a character stays in a unit that goes with him.
[[nodiscard]] Actions take_off(const Battle& battle, const Ids& ids);
/// The turn about one point, or the plain shift, that takes one pose to another.
[[nodiscard]] Motion single_motion(Pose from, Pose to);

struct FormationChange {
    act::Form order;
    Arrangement result;
};
/// The order for a new width, under the name of whichever formation the unit then makes.
[[nodiscard]] FormationChange with_files(const Game& game, const Unit& unit, int files);
/// The order for a formation, in close order if it has no open one.
[[nodiscard]] FormationChange with_formation(const Game& game, const Unit& unit, const Formation& formation);

/// The pieces with the whole of every brigade that they are in or command, and the characters who stand in those.
[[nodiscard]] Ids with_their_brigades(const Battle& battle, const Ids& ids);
/// The pieces with every unit in reserve that one of them commands.
[[nodiscard]] Ids with_their_reserves(const Battle& battle, const Ids& ids);
/// Why these units may not be added to his brigade as it now is.
[[nodiscard]] std::optional<Finding> objection_to_adding(const Game& game, const Character& commander,
                                                         const Ids& units);

[[nodiscard]] Forces pieces_named(const Battle& battle, const Ids& ids);
[[nodiscard]] Ids ids_in(const act::Put& put);
/// Copies of pieces for a battle, with new ids, names that are not yet in use, and their links to each other kept.
/// They go to `side` if that is given, and are shifted on the table by `shift`, or with none go into reserve.
[[nodiscard]] act::Put copies_of(const Forces& pieces, const Battle& into, const std::string& side,
                                 std::optional<Vec> shift);

} // namespace sandtable::planning
