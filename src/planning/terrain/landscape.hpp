#pragma once

#include "sandtable/planning/terrain.hpp"

#include <random>

namespace sandtable::planning {

/// Numbers that follow from a seed alike on every system, as the standard distributions do not.
class Chance {
public:
    explicit Chance(unsigned seed) : engine_(seed) {}

    [[nodiscard]] double between(double least, double most) {
        return least + (most - least) * static_cast<double>(engine_()) / (static_cast<double>(std::mt19937::max()) + 1);
    }
    [[nodiscard]] int whole(int least, int most) { return static_cast<int>(std::floor(between(least, most + 1))); }
    [[nodiscard]] bool holds(double share) { return between(0, 1) < share; }

private:
    std::mt19937 engine_;
};

/// A table that is being made. It is seen with the armies at the top and the bottom, whichever edges they really have.
class Landscape {
public:
    Landscape(const Game& game, unsigned seed);

    const Ruleset& ruleset;
    Size table;
    Chance chance;
    std::vector<Bounds> zones;
    std::vector<Box> taken;    ///< By pieces and objectives.
    double widest_front = 0;   ///< Of any unit.
    std::vector<Terrain> kept; ///< What is locked.
    std::vector<Terrain> made;
    Ids left_over; ///< The names of pieces that had no room.
    std::vector<Message> notes;

    [[nodiscard]] const TerrainType& type_of(const std::string& id) const { return *ruleset.terrain.find(id); }
    void add(const TerrainPiece& piece, Region region);
    void leave_over(const TerrainPiece& piece);
    /// What has been made, as it lies on the real table.
    [[nodiscard]] std::vector<Terrain> finished() const;

private:
    /// From the real table to this one, or back.
    [[nodiscard]] Vec flipped(Vec point) const { return is_flipped_ ? Vec{point.y, point.x} : point; }

    bool is_flipped_ = false;
};

/// Whether a piece is a river, a road or a crossing.
[[nodiscard]] inline bool is_way(const TerrainType& type) {
    return type.is_crossing || (type.needs_crossing && type.width);
}

/// Lays rivers, then roads, and then the fords and bridges that they need.
void lay_ways(Landscape& land, TerrainPieces pieces);
/// Lays woods, hills, walls and the like, in pairs that are as far from the middle on either side.
void lay_features(Landscape& land, TerrainPieces pieces);

} // namespace sandtable::planning
