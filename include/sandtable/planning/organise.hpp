#pragma once

#include "sandtable/model/action.hpp"

#include <functional>

namespace sandtable::planning {

struct OrganiseOptions {
    std::string side; ///< Empty for every side.
    Ids pinned;       ///< Commanders whose brigades stay exactly as they are.
    /// Called now and then with the units brigaded so far and the most there could be. False ends the search.
    std::function<bool(int best, int bound)> progress;
};

struct LeftOver {
    std::string unit;
    Message why;
};

struct Organisation {
    Actions actions;
    int brigaded = 0;                ///< Units in brigades afterwards, pinned ones included.
    bool proved = true;              ///< False if the search was ended before it had shown that no more can be.
    std::vector<act::Join> directed; ///< Characters with no brigade, each sent to lead a unit that is in none.
    std::vector<LeftOver> left_over;
};

/// Puts as many units as possible into brigades of a legal make-up; distances play no part. Of equally large
/// answers it takes the one with the dearest units, and then with the most under their own race. A side whose brigades
/// are already legal and cannot be bettered keeps them. Before the battle, characters who are left idle take
/// direct control of units that are left over. Does nothing where the ruleset has no brigade rules.
[[nodiscard]] Organisation organise(const Game& game, const OrganiseOptions& options = {});

} // namespace sandtable::planning
