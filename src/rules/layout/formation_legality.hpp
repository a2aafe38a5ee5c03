#pragma once

#include "rules/expressions/scope.hpp"

// Whether a unit may use a formation and whether its numbers make it, wherever the bases are.
namespace sandtable::rules {

/// "3 figures" or "1 gun": so many of what the unit's count counts.
[[nodiscard]] Message bases_phrase(const Ruleset& ruleset, const Unit& unit, long long count);

/// Why these troops may not use the formation, in the order and with the skirmishers that `figures` give.
[[nodiscard]] std::optional<Finding> prohibition(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                                 const Measurements& measurements);
/// Whether the numbers make the formation.
[[nodiscard]] bool numbers_fit(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                               const Measurements& measurements);
/// Why they do not, and which widths would.
[[nodiscard]] std::optional<Finding> numbers_fault(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                                   const Measurements& measurements);
/// The warnings that the formation gives for a unit that makes it.
[[nodiscard]] std::vector<Finding> formation_warnings(const Unit& unit, const Formation& formation,
                                                      const PieceScope& scope);
/// A shape fault as it is reported: only a warning where losses caused it.
[[nodiscard]] Finding excused_by_losses(const Unit& unit, const Formation& formation, Finding fault);

/// The room between its bases when the unit is laid out in a grid, in base sizes.
[[nodiscard]] double gap_of(const Ruleset& ruleset, const Unit& unit, const Formation& formation);
/// The same as lengths: between files, and between ranks.
[[nodiscard]] Vec grid_gaps(const Ruleset& ruleset, const Unit& unit, const Formation& formation, Size cell);
/// The size of one cell of its formation: a base, or a gun with its crew.
[[nodiscard]] Size cell_of(const Ruleset& ruleset, const Unit& unit);
/// The unit's numbers if it stood in a grid that many files wide.
[[nodiscard]] Measurements grid_measurements(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                             int files);
/// The legal width nearest to the formation's usual one.
[[nodiscard]] int usual_files(const Ruleset& ruleset, const Unit& unit, const Formation& formation);

/// The measurements with the rows that a formation of Shape::Rows makes of its formed bases.
[[nodiscard]] Measurements row_measurements(const Ruleset& ruleset, const Unit& unit, const Formation& formation,
                                            Measurements measurements);
/// How near each base of a cloud must be to another.
[[nodiscard]] double cloud_reach(const Ruleset& ruleset, const Unit& unit, const Formation& formation);

/// Almost any bases make a cloud, so those of a unit that names another formation are not taken to mean one.
[[nodiscard]] inline bool is_chance_cloud(const Unit& unit, const Formation& made) {
    return made.shape == Shape::Cloud && !unit.formation.empty() && unit.formation != made.id;
}

} // namespace sandtable::rules
