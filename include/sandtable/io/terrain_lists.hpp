#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/planning/terrain.hpp"

#include <QString>

// What a table is made from: the shipped themes, or a list of the user's own pieces.
namespace sandtable::io {

[[nodiscard]] const Catalogue<planning::TableTheme>& table_themes();

struct TerrainList {
    planning::TerrainPieces pieces;
    std::vector<Problem> problems; ///< While there is one, the list must not be used.
    std::vector<Problem> notes;    ///< What was left out, such as a piece for which the rules have no type.
};

/// Reads a kind of piece from each line, such as `2 woods, 12 x 8 in`.
[[nodiscard]] TerrainList read_terrain_list(const QString& text, const std::string& file, const Ruleset& ruleset);

/// Where the user's own list is kept. Neither the file nor its folder need exist.
[[nodiscard]] QString own_terrain_path();

} // namespace sandtable::io
