#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/places.hpp"

// Where pieces stand against a place, and who holds it.
namespace sandtable::rules {

/// How far the nearest base is from a line.
[[nodiscard]] double distance_to(const Footprint& ground, const Segment& line);
/// To the nearest of its regions, or for an objective to the marker itself; unbounded if it has none.
[[nodiscard]] double distance_to(const Footprint& ground, const Place& place);
/// A piece is in an area if its middle is, at an edge if it touches it, and at an objective if it is within reach.
[[nodiscard]] bool is_inside(const Ground& ground, const Place& place, const Tolerance& tolerance);
[[nodiscard]] bool is_wholly_inside(const Ground& ground, const Place& place);

/// How many of the place's regions a side holds. Throws expr::Error.
[[nodiscard]] int regions_held(const World& world, const Place& place, std::string_view side);

} // namespace sandtable::rules
