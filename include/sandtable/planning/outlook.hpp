#pragma once

#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/measuring.hpp"

// What a player sees before moving a piece.
namespace sandtable::planning {

/// A patch of the table, by its outline.
using Area = std::vector<Vec>;

/// An enemy unit that the piece can see or reach.
struct Foe {
    std::string id;
    double distance = 0;
    rules::Arc arc = rules::Arc::Front;
    bool seen = false;
    bool shot = false;    ///< It is seen, in range and in the arc of fire.
    bool reached = false; ///< A straight move or charge would touch it.
};

struct Outlook {
    Pose at;
    Footprint footprint;
    Box body;
    std::optional<double> allowance;
    double spent = 0;
    Message immobile; ///< Why it may not move now.
    /// Where one straight move could take the middle of its front edge. Empty unless its allowance is known.
    Area reach;
    std::vector<Area> no_halting; ///< The parts of `reach` that it may only pass through.
    Area charge_reach;
    std::vector<Area> in_command; ///< The parts of `reach` in which it would be under control.
    std::optional<rules::Shooting> shooting;
    std::vector<Area> field; ///< The ground that is in sight from its two ends and its middle.
    std::vector<Foe> foes;   ///< The nearest first.
};

/// Unset for a piece that is not on the table. If a rule of movement fails, `immobile` says how.
[[nodiscard]] std::optional<Outlook> outlook_of(const Game& game, const Report& report, Subject piece);

} // namespace sandtable::planning
