#pragma once

#include "going.hpp"

// When, in the course of a journey, a piece is in some terrain.
namespace sandtable::rules {

/// From when it enters until its last rank is clear. It is not in a river while it keeps to a crossing. Empty for
/// terrain of a type that the ruleset lacks.
[[nodiscard]] Spans spans_in(const Journey& journey, const Terrain& terrain);
/// The share of the journey after which the middle of the piece's front is first off a type of terrain. Unset if it
/// never is.
[[nodiscard]] std::optional<double> share_on(const Journey& journey, const std::string& type);

[[nodiscard]] inline const std::string& terrain_name(const Terrain& terrain, const TerrainType& type) {
    return terrain.name.empty() ? type.name : terrain.name;
}

} // namespace sandtable::rules
