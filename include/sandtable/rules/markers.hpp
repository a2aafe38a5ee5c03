#pragma once

#include "sandtable/model/action.hpp"

// Giving out the cards that photographs find.
namespace sandtable::rules {

/// The side of a piece's tag that a dim room still allows.
inline constexpr double usual_marker_size = 20;

/// The table cards that the battle lacks, and a marker for each piece of a side, or of all, while the numbers last.
/// With a `size`, the pieces that have one already change to it.
[[nodiscard]] act::Mark missing_markers(const Battle& battle, std::string_view side = {},
                                        std::optional<double> size = {});

/// How many pieces of a side, or of all, have none.
[[nodiscard]] std::size_t unmarked_pieces(const Battle& battle, std::string_view side = {});
/// Null if the piece has none.
[[nodiscard]] const Marker* marker_on(const Markers& markers, std::string_view piece);
/// Those that are on some of these pieces.
[[nodiscard]] Markers markers_of(const Markers& markers, const Forces& pieces);

} // namespace sandtable::rules
