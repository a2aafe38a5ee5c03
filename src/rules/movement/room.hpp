#pragma once

#include "rules/expressions/world.hpp"
#include "sandtable/rules/route.hpp"

// Where, along a straight move, a piece has room to end.
namespace sandtable::rules {

/// The ground ahead of a piece that goes straight.
struct Lane {
    Subject piece;
    Box hull; ///< Of the piece as it sets out, turned as it will end.
    Vec way;  ///< A unit vector.
    double length = 0;

    [[nodiscard]] Sweep sweep() const { return {{way * length}}; }
};

/// The stretches of a move, in lengths from its start, within which some piece may not end it.
class TakenPlaces {
public:
    enum class Keep {
        OffOthers,    ///< It may touch anyone.
        OutOfContact, ///< It may touch no enemy and no character.
        Gap           ///< It also keeps the ruleset's least gap, or comes no nearer to a unit that is too near.
    };

    /// Adds those in which the lane's piece would be on top of another, too near one, or on ground where it may not
    /// stand.
    void add(const World& world, const Lane& lane, const Ids& together, Keep keep);

    /// The stop itself if it is free, and otherwise the last free place before it.
    [[nodiscard]] Stop last_free(Stop stop) const;
    /// The first free place at or beyond a length.
    [[nodiscard]] double first_free(double length) const;

private:
    struct Stretch {
        double from = 0;
        double to = 0;
        Message why;
    };
    [[nodiscard]] const Stretch* stretch_at(double length) const;

    void add_terrain(const World& world, const Lane& lane);

    std::vector<Stretch> stretches_;
};

/// A gap that is too wide to pass for touching.
[[nodiscard]] inline double clearance_in(const World& world) {
    return tolerance_of(world.ruleset, world.battle).length + 1;
}
/// The units, and the characters with bases of their own, whose bounds meet an area.
[[nodiscard]] std::vector<Subject> pieces_near(const World& world, const Bounds& area);
/// How much of the lane the piece can go without going off the table, or further off.
[[nodiscard]] double room_on_table(const World& world, const Lane& lane);

} // namespace sandtable::rules
