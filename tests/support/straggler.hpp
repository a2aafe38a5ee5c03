#pragma once

#include <string>

namespace sandtable::support {

/// A brigade whose third unit, the Archers, stands 7 cm from the second.
inline std::string straggler_battle(const std::string& ruleset = "fantasy-warlord") {
    return R"({"format": "sandtable-battle", "name": "The straggler", "ruleset": ")" + ruleset + R"(",
      "table": {"width": 1200, "depth": 900}, "sides": [{"id": "red"}],
      "characters": [{"id": "c1", "side": "red", "name": "Maud", "race": "human", "cf": 3, "at": {"x": 300, "y": 560}}],
      "units": [
        {"id": "u1", "side": "red", "name": "Spears", "type": "infantry", "race": "human", "count": 10,
         "formation": "line", "files": 5, "brigade": "c1", "at": {"x": 300, "y": 500}},
        {"id": "u2", "side": "red", "name": "Swords", "type": "infantry", "race": "human", "count": 10,
         "formation": "line", "files": 5, "brigade": "c1", "at": {"x": 420, "y": 500}},
        {"id": "u3", "side": "red", "name": "Archers", "type": "infantry", "race": "human", "count": 10,
         "formation": "line", "files": 5, "brigade": "c1", "at": {"x": 590, "y": 500}}]})";
}

} // namespace sandtable::support
