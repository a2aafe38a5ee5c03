#pragma once

#include "support/armies.hpp"
#include "support/catch.hpp"

namespace sandtable::support {

inline io::Roster roster_in(const QByteArray& bytes, const std::string& ruleset = "fantasy-warlord",
                            const io::RosterChoices& choices = {}) {
    return io::read_roster(bytes, "list", *empty_game(ruleset).ruleset, choices);
}

inline std::string lines_of(const std::vector<io::Problem>& problems) {
    std::string text;
    for (const io::Problem& problem : problems) {
        text += problem.text() + "\n";
    }
    return text;
}

inline std::vector<int> counts_of(const io::Roster& roster) {
    INFO(lines_of(roster.problems));
    CHECK(roster.problems.empty());
    std::vector<int> counts(roster.pieces.units.size());
    std::ranges::transform(roster.pieces.units, counts.begin(), [](const auto& unit) { return unit->count; });
    return counts;
}

} // namespace sandtable::support
