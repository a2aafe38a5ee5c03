#pragma once

#include "sandtable/play/answers.hpp"
#include <stop_token>

namespace sandtable::play {

/// How a computer player is to go about an answer.
struct Manner {
    bool explains = false; ///< It gives each order a reason.
    std::stop_token hurry; ///< Asks for the best that it has found so far. The seed then no longer decides the answer.
};

/// A computer player. The referee asks it whenever one of its sides must choose, and rolls the dice and makes the moves
/// itself. It is shown only that side's view, so it cannot cheat, and it keeps nothing between decisions, so one object
/// can play any number of sides and games at once. Whatever it leaves to chance it takes from `dice`, which makes a
/// seeded game repeat.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    [[nodiscard]] virtual Answer answer(const Position& view, const Decision& decision, Dice& dice,
                                        const Manner& manner) const = 0;
};

/// The players that scripts may name.
[[nodiscard]] Ids player_names();
/// The name must be one of those.
[[nodiscard]] const Player& player_named(std::string_view name);

/// Who chooses for each side, by its id. A side that is not here is a person's.
using Players = std::map<std::string, const Player*>;
[[nodiscard]] Players every_side(const Battle& battle, const Player& player);

} // namespace sandtable::play
