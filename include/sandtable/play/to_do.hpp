#pragma once

#include "sandtable/model/battle.hpp"

// What must be done with the miniatures for the real table to keep up with the battle.
namespace sandtable::play {

/// The nearest length that a tape shows: a quarter of an inch, half a centimetre or a millimetre.
[[nodiscard]] double tape_length(double millimetres, LengthUnit unit);
/// "11¾ in"
[[nodiscard]] std::string tape_text(double millimetres, LengthUnit unit);

struct Chore {
    Ids pieces;
    Message text;
    bool is_move = false;
};

/// What turns one table into the other: the miniatures to remove, and then those to move, form and mark. Pieces that
/// do the same share a line. One that a photograph has placed is there already.
[[nodiscard]] std::vector<Chore> chores_between(const Ruleset& ruleset, const Battle& before, const Battle& after,
                                                LengthUnit unit);

} // namespace sandtable::play
