#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// Ranges, and the numbers that a ruleset lacks.
namespace sandtable::rules {

struct Shooting {
    double range = 0;
    bool all_round = false; ///< Otherwise only into its front arc.
};

/// Unset if the unit cannot shoot, or its range is not known.
[[nodiscard]] std::optional<Shooting> shooting_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                  std::size_t unit);

/// A length that matters to a unit, and that nobody has given.
struct Lack {
    Blank blank = Blank::Allowance;
    Message message;
    Ids keys; ///< Where a house rule would give it.
};

[[nodiscard]] std::vector<Lack> lacks_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                         std::size_t unit);

} // namespace sandtable::rules
