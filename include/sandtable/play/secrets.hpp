#pragma once

#include "sandtable/play/decisions.hpp"
#include "sandtable/play/passing.hpp"

// What is kept from people who play against the computer. They are their own umpire, so they are shown all else.
namespace sandtable::play {

/// False if it has no side or every side, and once the battle is over.
[[nodiscard]] bool computer_keeps_secrets(const Battle& battle);

/// The game, with its past turns, less the computer's hidden pieces, secret states and unrevealed orders.
[[nodiscard]] Game known_to_people(const Game& real);
/// The lines of a log that they may read, once the battle has come to this.
[[nodiscard]] Log known_to_people(const Battle& real, Log log);
/// What they may learn by trying actions without doing them, which reveals nothing that `before` hides.
[[nodiscard]] Outcome known_to_people(const Game& before, Outcome outcome);

/// What the pieces of `known` owe, numbered as there, with no word of a piece that is hidden from those sides.
[[nodiscard]] std::vector<rules::Owed> owed_as_seen(const std::vector<rules::Owed>& all, const Battle& real,
                                                    const Battle& known, const Ids& sides);
/// What they are asked, about the pieces of `known`. While only the computer is asked, that is to wait.
[[nodiscard]] std::vector<Decision> decisions_of_people(const Position& real, const Battle& known);
/// The warnings that are about more than the computer's pieces.
[[nodiscard]] std::vector<Warning> warnings_for_people(const Game& real, const Actions& actions);

/// Edits that were drawn up from `known`, so changed that they do not wipe out what it lacks.
[[nodiscard]] Actions sparing_secrets(Actions edits, const Battle& known, const Battle& real);

} // namespace sandtable::play
