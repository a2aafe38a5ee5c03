#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/planning/organise.hpp"

namespace sandtable::planning {

/// A strip 300 mm deep, or a third of a smaller table, along the edge behind those who face that way.
[[nodiscard]] Bounds usual_zone_for(Size table, double facing);

/// The shape of a deployment. A refused flank is held back and lightly, and the weight goes to the other.
enum class Scheme { Balanced, RefusedLeft, RefusedRight, Deep, March };
constexpr auto spellings(Scheme /*unused*/) {
    return words("balanced", "refused-left", "refused-right", "deep", "march");
}

struct Deployment {
    Actions actions;
    int placed = 0;
    std::vector<LeftOver> left_over; ///< Units and characters that stay in reserve.
    std::vector<Message> changes;    ///< One for each unit whose formation or width is no longer what it was.
};

/// Places the reserves of one side, or of all, in their zones. What is on the table stays where it is, and no error
/// arises that was not there before. A unit's width is changed only if it has none given and would not fit,
/// and its formation only for the march. Before the battle, characters join units that suit them. A scenario's
/// reinforcements stay in reserve.
[[nodiscard]] Deployment deploy(
    const Game& whole, const std::string& side = {}, Scheme scheme = Scheme::Balanced,
    const Progress& progress = [](double) {});

} // namespace sandtable::planning
