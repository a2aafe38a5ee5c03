#pragma once

#include "rules/expressions/world.hpp"

namespace sandtable::rules {

/// What lies ahead of pieces that make a compulsory move together.
struct ForcedRoom {
    double length = 0; ///< That they can go before something stops them, or one whom they push.
    /// The friends who give ground, each with how far the move has gone when it begins to.
    std::map<Subject, double> pushed;
};

/// Looks as far as `most` along `way`, a unit vector. The pieces must be on the table.
[[nodiscard]] ForcedRoom forced_room(const World& world, const CompulsoryMove& rule, const Ids& pieces, Vec way,
                                     double most);

} // namespace sandtable::rules
