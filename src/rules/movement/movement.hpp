#pragma once

#include "going.hpp"
#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// One motion of some pieces together.
struct Movement {
    Motion motion;
    MoveKind kind = MoveKind::Straight;
    const CompulsoryMove* because = nullptr; ///< Set for MoveKind::Compulsory.
    Ids together;
    bool faces_about = false; ///< On the spot, by the ruleset's rule for it.
    /// Set if it only says where a move that was already made really ended, which no order governs. This much of it
    /// is then no further movement.
    std::optional<double> saved;
    Ids pushed; ///< The friends who give ground before a compulsory move.
};

/// Moves the pieces, whatever the phase.
void move_all(Step& step, const Movement& move);
/// Moves them by order, if that is allowed now, and charges what it costs.
void travel(Step& step, const Movement& move);
/// Makes a compulsory move whose distance is given. If it is one that `stops`, it is forbidden to go further than there
/// is room for, and pushes and meets whom it should.
void move_as_compelled(Step& step, Movement move);
/// Only changes where its bases are.
void shift_bases(Unit& unit, const Motion& motion);
void move_unit(Step& step, Unit& unit, const Movement& move);
void move_character(Step& step, Character& character, const Movement& move);
/// The route of a piece as it now stands. Whatever limits it is forbidden.
[[nodiscard]] Route take_route(Step& step, const PieceScope& scope, const Movement& move);
/// What follows for a unit from the terrain that it has crossed. A move in several legs crosses it only once.
void raise_events_of_ground(Step& step, const Unit& unit, const Route& route, const Ids& crossed_before);
/// Adds those that are not there yet.
void add_new_ids(Ids& ids, const Ids& more);
/// Notes that a piece has gone off the table or come onto it, and forbids it to come back.
void cross_table_edge(Step& step, Piece& piece, bool was_on, bool is_on);
[[nodiscard]] inline bool is_on_table(const Battle& battle, const Bounds& ground) {
    return !ground.empty() && battle.table_bounds().grown(-noise).meets(ground);
}

} // namespace sandtable::rules
