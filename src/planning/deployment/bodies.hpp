#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// A side's reserves, as shapes to be placed.
namespace sandtable::planning {

/// A piece's bases about its own pose.
struct Outline {
    std::vector<Box> bases;
    Box leader;
    Bounds bounds;
    std::optional<int> files;
};

struct Recruit {
    const Piece* piece = nullptr;
    const Unit* unit = nullptr;    ///< Null for a character.
    std::vector<Outline> outlines; ///< As it is, then at other widths that it may take.
    Ids carries;                   ///< The characters whose place it decides.
    BattleRole role = BattleRole::Line;
    bool second_line = false;
    Vec wished; ///< The middle of its front, in the coordinates of a GroundPlan.

    [[nodiscard]] Size size() const { return outlines.front().bounds.size(); }
    /// Whether it is of little use with friends in front of it.
    [[nodiscard]] bool needs_lane() const { return unit && !second_line && role >= BattleRole::Shooters; }
};

/// A brigade with its commander last, or a piece on its own.
struct Body {
    std::vector<Recruit> recruits;
    std::optional<BattleRole> role; ///< The most central of its units'; unset for a character alone.
    double width = 0;
    double area = 0;
};

[[nodiscard]] std::vector<Body> bodies_of(const Game& game, const Report& report, const std::string& side);

} // namespace sandtable::planning
