#pragma once

#include "sandtable/rules/position.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {

/// One of the answers to a choice, or one of the cards that a deck holds.
struct Alternative {
    const Entry* entry = nullptr; ///< The option or the card.
    std::string piece;            ///< The option's target, or the piece or side whose card it is.
    int count = 1;                ///< Of such cards.
    Message label;
};
using Alternatives = std::vector<Alternative>;

/// For a choice or a draw that is owed. Targets come nearest first. Throws expr::Error.
[[nodiscard]] Alternatives alternatives_of(const Position& position, const Owed& owed);
[[nodiscard]] Action taking(const Battle& battle, const Owed& owed, const Alternative& alternative);

} // namespace sandtable::rules
