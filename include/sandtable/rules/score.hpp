#pragma once

#include "sandtable/rules/position.hpp"

namespace sandtable::rules {

struct SideScore {
    std::size_t side = 0;
    int standing = 0;             ///< Its units that are neither lost nor routing.
    int units = 0;                ///< All that it has had.
    std::optional<double> points; ///< By the scenario or the ruleset, if either has a score and it can be worked out.
    std::vector<Message> reasons; ///< What a scenario's points are for.
};

/// How a battle stands.
struct Score {
    std::vector<SideScore> sides; ///< Those that take part.
    std::optional<int> last_turn; ///< The one that will end the battle if nothing changes, unless that is far off.
    bool by_scenario = false;     ///< The points are the scenario's own.
};

[[nodiscard]] Score score_of(const Ruleset& ruleset, const Battle& battle, const Report& report);
[[nodiscard]] inline Score score_of(const Position& position) {
    return score_of(position.ruleset(), position.battle(), position.command());
}

} // namespace sandtable::rules
