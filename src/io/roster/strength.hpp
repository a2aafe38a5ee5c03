#pragma once

#include "row_reader.hpp"

// How many bases a row stands for, from its count, men or guns.
namespace sandtable::io::roster {

/// The number in a column of strength, without a word such as "figs".
[[nodiscard]] QString strength_digits(const RowReader& cells, Column column);
/// Unset where that is a problem.
[[nodiscard]] std::optional<int> strength_of(const RowReader& cells, const TroopType& type, const Ruleset& ruleset,
                                             const RosterChoices& choices);

} // namespace sandtable::io::roster
