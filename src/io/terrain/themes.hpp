#pragma once

#include "sandtable/io/terrain_lists.hpp"

namespace sandtable::io {

/// The ruleset's terrain type that a word such as "forest" stands for. Null if there is none.
[[nodiscard]] const TerrainType* terrain_type_called(const Ruleset& ruleset, const std::string& word);

} // namespace sandtable::io
