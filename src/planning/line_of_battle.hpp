#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::planning {

struct Posting {
    std::string id;
    Pose at;
    std::optional<int> files; ///< A width that it must take in order to fit.
    std::string joins;        ///< For a commander with no room to stand: the unit that he joins instead.
};

/// Whether a line of battle that does not fit may give way to plain packing.
enum class Packing { Allowed, Forbidden };

/// Places for as many of a side's reserves as fit in the zone. Characters who have joined a unit get none.
[[nodiscard]] std::vector<Posting> draw_up(const Game& game, const Report& report, const std::string& side,
                                           const Bounds& zone, double facing, Packing packing);

} // namespace sandtable::planning
