#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/route.hpp"

// The parts of a route: the ground that it goes over, and the units in its way.
namespace sandtable::rules {

/// A piece on the table, about to move.
struct Journey {
    const World& world;
    const PieceScope& scope;
    const Piece& piece;
    Ground ground;
    Sweep sweep;
    MoveKind kind = MoveKind::Straight;
    double distance = 0;
    double pace = 1;       ///< As a share of the usual.
    double free_share = 0; ///< The first part of it, which costs nothing.
    double arrears = 0;    ///< What setting out costs, for a pivot that was free only as the end of the move.

    /// Just short of a share of the move, so that stopping there is not taken for entering.
    [[nodiscard]] double before(double share) const { return std::max(0.0, share - noise / distance); }
};

/// A piece that stands on `ground`, about to make a motion at its usual pace.
[[nodiscard]] Journey journey_of(const PieceScope& scope, const Ground& ground, const Sweep& sweep, MoveKind kind);

/// What terrain makes each part of a journey cost.
class Going {
public:
    /// Adds what is crossed and what cannot be to the route.
    Going(const Journey& journey, Route& route);

    /// How much of the journey can be made for a cost.
    [[nodiscard]] double share_for(double cost) const;
    /// Where each of the route's `crossed` is first met.
    [[nodiscard]] const std::vector<double>& entries() const { return entries_; }

private:
    struct Stretch {
        Span span;
        double rate = 0; ///< The cost of a whole journey over such ground.
    };

    std::vector<Stretch> stretches_;
    std::vector<double> entries_;
    double arrears_ = 0;
};

/// Whether the ruleset lets a piece pass through another.
[[nodiscard]] bool passes_through(const PieceScope& mover, Subject other);
[[nodiscard]] bool passes_over_terrain(const PieceScope& mover);

/// Adds the units in the way to the route's limits, and those that it ends on to its ways out.
void meet_units(const Journey& journey, const Ids& together, Route& route);

/// Adds the enemies that the piece must halt short of to the route's limits.
void halt_before_enemies(const Journey& journey, Route& route);

/// Under the sequence of play, keeps a unit that charges at its own charger from going past it.
void halt_level_with_charger(const Journey& journey, const Unit& unit, Route& route);

/// The scope must be that of a piece on the table.
[[nodiscard]] Route route_of(const World& world, const PieceScope& scope, const Sweep& sweep, MoveKind kind,
                             const Ids& together = {});
/// Why a battery may not take its middle from one place to another.
[[nodiscard]] std::optional<Refusal> creep_objection(const Ruleset& ruleset, const Unit& unit, Vec from, Vec to);

} // namespace sandtable::rules
