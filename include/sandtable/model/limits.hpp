#pragma once

#include <cstddef>

/// Past one of these, input is refused. docs/limits.md lists them for users.
namespace sandtable::limits {

inline constexpr long long file_bytes = 100'000'000;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t json_values = 3'000'000;
/// Cells of a spreadsheet, or elements of a roster.
inline constexpr std::size_t list_values = 1'000'000;
inline constexpr std::size_t extends_chain = 8;
inline constexpr std::size_t units = 10'000;
inline constexpr std::size_t characters = 10'000;
inline constexpr int bases_in_unit = 1'000;
inline constexpr long long bases = 200'000;
inline constexpr double table_side = 100'000;
inline constexpr double length = 1'000'000;
inline constexpr double least_size = 0.1;
/// Any whole number without a limit of its own: a turn, a factor, a test's total.
inline constexpr int whole_number = 1'000'000;
inline constexpr std::size_t pictures = 16;
inline constexpr long long picture_pixels = 100'000'000;
/// Of the photograph of one piece's miniatures.
inline constexpr std::size_t portrait_bytes = 1'000'000;
inline constexpr int portrait_side = 2'000;
/// In a list from which a table is made.
inline constexpr int terrain_pieces = 200;
/// Photographs that are read together.
inline constexpr std::size_t photographs = 12;
/// The family tag36h11 has this many.
inline constexpr int tags = 587;
inline constexpr double least_marker = 8;
inline constexpr double most_marker = 140;
inline constexpr std::size_t findings = 1'000;
/// How many enemies a unit is reported to be in contact with.
inline constexpr std::size_t contacts = 100;
/// How many units, and how many characters, a comparison of rulesets tries each test and event on.
inline constexpr std::size_t pieces_tried = 500;

/// How many pieces the expressions of one check or action may look at in all.
inline constexpr std::size_t pieces_looked_at = 20'000'000;
/// How many effects one action may set off, and how many may follow from each other.
inline constexpr int effects = 1'000'000;
inline constexpr int effect_chain = 64;

/// Of all the dice of one test, through its stages.
inline constexpr std::size_t faces = 10'000;
inline constexpr std::size_t orders_held = 8;
inline constexpr std::size_t plans = 50;
inline constexpr std::size_t sketches = 1'000;

} // namespace sandtable::limits
