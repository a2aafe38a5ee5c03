#pragma once

#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// The unit's figures and stands in a formation, legal or not, in the coordinates of its own pose.
[[nodiscard]] Arrangement lay_out(const Ruleset& ruleset, const Unit& unit, const Formation& formation);
/// Moves stands that are in the coordinates of `at` onto the table, and gives them their footprint.
void put_on_table(Arrangement& arrangement, Pose at);
/// Marks the standards and musicians among the first `front_rank` stands, or failing that behind them.
void place_colours(const Unit& unit, std::span<Stand> stands, int front_rank);

} // namespace sandtable::rules
