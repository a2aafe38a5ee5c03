#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::rules {

/// What a piece costs: the points that it is given, or else what the ruleset's prices come to.
struct Price {
    std::optional<double> points; ///< Unset if nothing about it is priced.
    Ids unpriced;                 ///< The names of what those points leave out.
    int incomplete = 0;           ///< The pieces of which they leave something out.

    Price& operator+=(const Price& other);
};

/// A unit is priced as it was before its losses.
[[nodiscard]] Price price_of(const Ruleset& ruleset, const Unit& unit);
[[nodiscard]] Price price_of(const Ruleset& ruleset, const Character& character);
[[nodiscard]] Price price_of(const Ruleset& ruleset, const Forces& forces);

} // namespace sandtable::rules
