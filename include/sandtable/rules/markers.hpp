#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/views.hpp"

// Giving out the cards that photographs find.
namespace sandtable::rules {

/// The side of a piece's tag that a dim room still allows.
inline constexpr double usual_marker_size = 20;

/// The table cards that the battle lacks, and a marker for each of the audience's pieces, while the numbers last.
/// With a `size`, the pieces that have one already change to it.
[[nodiscard]] act::Mark missing_markers(const Battle& battle, const Audience& audience = {},
                                        std::optional<double> size = {});

/// How many of the audience's pieces have none.
[[nodiscard]] std::size_t unmarked_pieces(const Battle& battle, const Audience& audience = {});
/// Null if the piece has none.
[[nodiscard]] const Marker* marker_on(const Markers& markers, std::string_view piece);
/// Those that are on some of these pieces.
[[nodiscard]] Markers markers_of(const Markers& markers, const Forces& pieces);

} // namespace sandtable::rules
