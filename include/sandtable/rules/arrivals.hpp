#pragma once

#include "sandtable/rules/places.hpp"

// A scenario's reinforcements: when they are due, and where they may come on.
namespace sandtable::rules {

/// How near to its edge or road a piece must be put.
inline constexpr double entrance_reach = 25;

/// A stretch of the table's edge.
struct Gate {
    TableEdge edge = TableEdge::North;
    Segment line;
};

/// Where reinforcements come on: at one of the gates or, with none, anywhere in the place.
struct Entrance {
    Place place;
    std::vector<Gate> gates; ///< The nearest to the side's own edge is first.
};

/// Unset if the battle has no such place.
[[nodiscard]] std::optional<Entrance> entrance_of(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival,
                                                  std::string_view side);
/// "by the north edge"
[[nodiscard]] Message way_of(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival);

/// Whether a piece is a reinforcement that has not come on, or a character who will come with one.
[[nodiscard]] bool is_to_come(const Battle& battle, const Piece& piece);

/// The free and legal place for a reinforcement that is nearest to a point or, with none, to the middle of its
/// entrance. Unset if there is no room.
[[nodiscard]] std::optional<Pose> place_to_arrive(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                  Subject piece, std::optional<Vec> near = {});

} // namespace sandtable::rules
