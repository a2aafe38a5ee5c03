#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// Lays a unit out, or reads its loose stands, and judges its formation. Other pieces play no part.
[[nodiscard]] Arrangement arrange(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance);

/// The unit after a change of formation, legal or not. What the order does not give stays; its width only if legal.
[[nodiscard]] Unit formed(const Ruleset& ruleset, const Unit& unit, const act::Form& order, Tolerance tolerance);

/// Every number of files with which the unit would make the formation; none unless its shape is a grid.
[[nodiscard]] std::vector<int> legal_files(const Ruleset& ruleset, const Unit& unit, const Formation& formation);

/// The circle through the middles of a laid-out ring's bases.
struct RingSize {
    Vec centre;
    double radius = 0;
};
[[nodiscard]] RingSize ring_of(const Arrangement& ring);

} // namespace sandtable::rules
