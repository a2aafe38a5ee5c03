#pragma once

#include "rules/actions/step.hpp"

// Leaving the table by an edge that a scenario or a ruleset counts, which is no loss.
namespace sandtable::rules {

/// The edge by which a unit has left, or will leave as this turn ends.
[[nodiscard]] std::optional<TableEdge> exit_taken(const Ruleset& ruleset, const Battle& battle, const Unit& unit);
/// For a unit that has just been taken off from where it `was`. If that is by such an edge, it has left by it.
void note_exit(Step& step, const Unit& was);
/// Takes off the units that have reached such an edge in this turn.
void leave_by_exits(Step& step);

} // namespace sandtable::rules
