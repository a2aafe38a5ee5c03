#pragma once

#include "going.hpp"

// Ground on which a piece may not end its move.
namespace sandtable::rules {

/// A part of a journey in which the piece is on such ground.
struct BarredEnd {
    Span span;
    const Terrain* terrain = nullptr;
    const TerrainType* type = nullptr;
    bool passable = true; ///< If so, it is only halting that is forbidden.
    Message brief;
};

[[nodiscard]] std::vector<BarredEnd> barred_ends(const Journey& journey);
/// Stops a move short of ground that it may cross but not halt in. One leg of a move may end there all the same, if
/// what is `left` to spend afterwards will take the piece clear.
void keep_from_halting(const Journey& journey, double left, Route& route);
/// The terrain in which a piece that stands on this ground may not halt, if any.
[[nodiscard]] const Terrain* forbidden_halt(const PieceScope& piece, const Ground& ground);
/// Adds the finding for a piece that stands in such terrain.
void note_forbidden_halt(const PieceScope& scope, std::vector<Finding>& findings);

} // namespace sandtable::rules
