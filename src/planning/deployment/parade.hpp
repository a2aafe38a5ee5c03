#pragma once

#include "sandtable/model/report.hpp"
#include "sandtable/planning/deploy.hpp"

namespace sandtable::planning {

/// In pieces.
inline constexpr std::size_t large_army = 300;

struct Posting {
    std::string id;
    Pose at;
    std::optional<int> files; ///< A width that it must take in order to fit.
    std::string joins;        ///< For a commander with no room to stand: the unit that he joins instead.
};

struct ParadeOrders {
    std::string side;
    Bounds zone;
    double facing = 0;
    Scheme scheme = Scheme::Balanced;
    Progress progress;    ///< Of one attempt at the side.
    double spread = 1;    ///< See LineSpacing.
    bool may_pack = true; ///< A line of battle that does not fit gives way to plain packing.
    bool in_corps = true; ///< A very large army is drawn up as several, side by side, which is far quicker.
};

/// Places for as many of a side's reserves as fit in the zone. Characters who have joined a unit get none.
[[nodiscard]] std::vector<Posting> draw_up(const Game& game, const Report& report, const ParadeOrders& orders);

} // namespace sandtable::planning
