#pragma once

#include "sandtable/rules/contacts.hpp"

// Which edges of two pieces meet.
namespace sandtable::rules {

class PieceScope;

/// How many ranks of the unit fight to its front. Throws expr::Error.
[[nodiscard]] int ranks_that_fight(const PieceScope& unit);
/// The contacts of a unit of a battle that stands as `own` says. Throws expr::Error.
[[nodiscard]] Contacts contacts_in(const PieceScope& unit, const Arrangement& own);
/// How many of the unit's bases share an edge with another piece.
[[nodiscard]] int bases_touching(const PieceScope& unit, const Arrangement& own, const Footprint& other);

/// The outward direction of the edge of `own` along which `other` lies. Corners alone are no contact.
[[nodiscard]] std::optional<Vec> shared_edge(const Box& own, const Box& other, Tolerance tolerance);
/// The side of a piece that faces in a direction.
[[nodiscard]] Arc side_toward(double facing, Vec direction);
/// How many of a piece's bases look out to one of its sides.
[[nodiscard]] int bases_facing(std::span<const Stand> stands, double facing, Arc side);
/// The sides of a piece, in the order of Arc, that share an edge with another piece.
[[nodiscard]] std::array<bool, 4> sides_in_contact(const Footprint& own, double facing, const Footprint& other,
                                                   Tolerance tolerance);
/// Whether two bodies share an edge, and meet corner to corner at an end of it.
[[nodiscard]] bool lined_up(const Box& own, const Box& other, Tolerance tolerance);

} // namespace sandtable::rules
