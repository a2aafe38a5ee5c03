#pragma once

#include "sandtable/model/action.hpp"

// Making a whole table's terrain. The same battle, pieces and seed always give the same table.
namespace sandtable::planning {

/// A piece of terrain that has no place yet.
struct TerrainPiece {
    std::string type;
    Size size; ///< The length and width of a road, river or wall. One that is long enough runs from edge to edge.
    std::string name;
    bool is_optional = false; ///< It is better left out than squeezed in.

    bool operator==(const TerrainPiece&) const = default;
};
using TerrainPieces = std::vector<TerrainPiece>;

/// A kind of country. Its numbers and sizes are for a table of 6 by 4 feet.
struct TableTheme : Entry {
    struct Feature {
        Ids types; ///< The first of these that the ruleset has is taken, by a type's id or else its pattern.
        int least = 0;
        int most = 0;
        std::optional<Size> size; ///< Of an average one. Unset for what runs from edge to edge.
    };

    std::vector<Feature> features;
};

/// The ruleset's terrain type for the first of these words that it has one for. Null if there is none.
[[nodiscard]] const TerrainType* terrain_type_among(const Ruleset& ruleset, const Ids& words);

[[nodiscard]] TerrainPieces pieces_of_theme(const Game& game, const TableTheme& theme, unsigned seed);

struct MadeTable {
    Actions actions; ///< They replace all terrain that is not locked.
    int placed = 0;
    std::vector<Message> notes; ///< What had no room, and what had to be added.
};

/// Lays the pieces out so that neither side has the better ground, both have room to deploy, and they can meet. It
/// keeps clear of locked terrain, and of pieces and objectives that are on the table.
[[nodiscard]] MadeTable make_table(const Game& game, TerrainPieces pieces, unsigned seed);

} // namespace sandtable::planning
