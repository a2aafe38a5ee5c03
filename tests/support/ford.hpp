#pragma once

#include <string>

namespace sandtable::support {

/// A small legal battle as a person would type it. Tests of messages count on its line numbers.
inline std::string ford_battle() {
    return R"({
  "format": "sandtable-battle", "version": 1, "name": "The ford",
  "ruleset": "fantasy-warlord",
  "table": {"width": 1800, "depth": 1200},
  "sides": [{"id": "red", "name": "Café Rouge"}],
  "terrain": [{"id": "t1", "type": "wood", "outline": [[0, 0], [200, 0], [120, 150]]}],
  "characters": [{"id": "maud", "side": "red", "name": "Maud", "race": "human", "cf": 3,
                  "base": {"width": 20, "depth": 20}, "at": {"x": 300, "y": 1060, "facing": 0}}],
  "units": [
    {"id": "spears", "side": "red", "name": "Spears", "type": "infantry", "race": "wood-elf", "count": 10,
     "weapons": ["spear"], "base": {"width": 20, "depth": 20}, "formation": "line", "brigade": "maud",
     "at": {"x": 300, "y": 1000, "facing": 0}},
    {"id": "archers", "side": "red", "name": "Archers", "type": "infantry", "race": "human", "count": 10,
     "base": {"width": 20, "depth": 20}, "brigade": "maud", "at": {"x": 412.5, "y": 1000, "facing": 0}}
  ]
})";
}

} // namespace sandtable::support
