#pragma once

#include "field.hpp"

// Finding the way across the terrain.
namespace sandtable::play {

/// The next point to make for.
struct Waypoint {
    Vec at;
    const Terrain* by = nullptr; ///< The crossing that the way leads over, or the ground that it leads round.
    bool crosses = false;
    std::optional<double> narrows_to; ///< The width of that crossing, if the party is too wide for it.
    double gap_to_crossing = unbounded;
    double most_run = unbounded;
};

/// It leads over rivers at their crossings, and round bad or barred ground and friends who will not move.
[[nodiscard]] Waypoint way_toward(const Field& field, const Party& party, Vec goal, const std::vector<Box>& fixed);

/// Whether the terrain can be gone round, as a river and its crossings cannot.
[[nodiscard]] bool is_patch(const Field& field, const Terrain& terrain);

/// The worst that the ground is for any of the party.
[[nodiscard]] Footing footing_of(const Field& field, const Party& party, const Terrain& terrain);

/// Whether ground that the party cannot enter is right in front of it.
[[nodiscard]] bool is_against_barred_ground(const Field& field, const Party& party);

} // namespace sandtable::play
