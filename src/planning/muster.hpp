#pragma once

#include "sandtable/planning/organise.hpp"

#include <map>

// Sharing one side's units among its commanders. The brigades of those who are `pinned` stay as they are.
namespace sandtable::planning {

using Members = std::vector<const Unit*>;
/// Each commander's units, by his id.
using Brigading = std::map<std::string, Members>;

struct Mustered {
    Members units; ///< All that were free to be brigaded.
    Brigading brigades;
    bool proved = false; ///< No brigades could hold more.
};

[[nodiscard]] int units_in(const Brigading& brigades);

/// Those who are `spared` get no brigade. The search ends once `progress` answers false.
[[nodiscard]] Mustered best_brigades(const Game& game, const std::string& side, const Ids& pinned, const Ids& spared,
                                     const std::function<bool(int best, int bound)>& progress);

/// For each of the units, why it is in none of the brigades.
[[nodiscard]] std::vector<Message> why_unbrigaded(const Game& game, const std::string& side, const Ids& pinned,
                                                  const Members& units, const Brigading& brigades);

} // namespace sandtable::planning
