#pragma once

#include "sandtable/geometry/region.hpp"
#include "sandtable/model/pieces.hpp"
#include "sandtable/model/scenario.hpp"

// The table, its terrain and the sides that meet on it.
namespace sandtable {

struct Side {
    std::string id;
    std::string name;
    std::string colour; ///< `#rrggbb`, or empty for one by its place among the sides.
    std::string general;
    std::optional<double> facing;
    std::optional<Bounds> zone;
    Extras extras;
    Record record;
    std::string player; ///< The computer player that has it; empty for a person.
    std::optional<double> points_limit;

    [[nodiscard]] const std::string& label() const { return name.empty() ? id : name; }
    bool operator==(const Side&) const = default;
};

struct Terrain {
    std::string id;
    std::string type;
    std::string name;
    Region region;
    std::optional<double> height; ///< The level at which pieces on it stand, if not its type's.
    bool locked = false;
    bool orphaned = false; ///< See Piece::orphaned.
    Extras extras;
    bool operator==(const Terrain&) const = default;
};

/// What is settled before the armies arrive.
struct Setting {
    std::string name;
    std::string notes;
    Size table{1800, 1200};
    std::optional<Tolerance> tolerance;
    std::vector<Side> sides;
    bool characters_take_room = false; ///< One who joins a unit pushes a figure to the rear, and does not cover it.
    Scenario scenario;

    [[nodiscard]] const Side* side(std::string_view id) const;
    [[nodiscard]] Bounds table_bounds() const { return Bounds::of({}, table); }
    bool operator==(const Setting&) const = default;
};

} // namespace sandtable
