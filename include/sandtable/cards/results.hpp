#pragma once

#include "sandtable/cards/words.hpp"

#include <span>

// What tests, fights and cards came to.
namespace sandtable::cards {

struct Result {
    QString title;   ///< Only a fight has one.
    QString verdict; ///< What the ruleset itself says of a fight, or why the computer acts as it does on a card.
    QStringList lines;
    std::array<Ids, 2> names; ///< Of who is in it: the first taker and its friends, and their enemies.
    Ids takers;
    bool is_open = true; ///< Its phase goes on, so more may be added.
    bool is_half_thrown = false;

    [[nodiscard]] bool is_fight() const { return !title.isEmpty(); }
};

/// Adds what some lines of the log tell of, in their own words. They and the game must be as the reader may know them.
void add_results(std::vector<Result>& results, const Game& game, std::span<const LogEntry> log, LengthUnit unit);

} // namespace sandtable::cards
