#pragma once

#include "sandtable/model/battle.hpp"

// Where rivers can be crossed.
namespace sandtable::play {

/// A way straight over a river.
struct Lane {
    Vec middle;
    Vec along;        ///< A unit vector from bank to bank, in either direction.
    double slack = 0; ///< How far to either side of it a body may stray.
};

/// A ford, a bridge or a road where it goes over a river.
struct Crossing {
    std::size_t river = 0; ///< Among the battle's terrain, as is `by`.
    std::size_t by = 0;
    std::vector<Vec> midstream; ///< From one side of the crossing to the other, at even steps.
    std::optional<Vec> road;    ///< The way that it runs, if it is one.
    Vec across;                 ///< The way over the whole of it.
    double length = 0;          ///< From bank to bank.
    double width = 0;

    /// The lane for a body of this width that is least out of its way.
    [[nodiscard]] Lane lane_for(double body_width, Vec from, Vec to) const;
};

/// They last until this thread asks about other terrain.
[[nodiscard]] const std::vector<Crossing>& crossings_of(const Ruleset& ruleset, const Battle& battle);

/// Whether two points are on different banks.
[[nodiscard]] bool lies_between(const Region& river, Vec from, Vec to);

} // namespace sandtable::play
