#pragma once

#include "sandtable/rules/position.hpp"

namespace sandtable::rules {

struct SideScore {
    std::size_t side = 0;
    int standing = 0;             ///< Its units that are neither lost nor routing.
    int units = 0;                ///< All that it has had.
    std::optional<double> points; ///< By the ruleset's rule of victory, if there is one and it can be worked out.
};

/// How a battle stands.
struct Score {
    std::vector<SideScore> sides; ///< Those that take part.
    std::optional<int> last_turn; ///< The one that will end the battle if nothing changes, unless that is far off.
};

[[nodiscard]] Score score_of(const Position& position);

} // namespace sandtable::rules
