#pragma once

#include "sandtable/model/ruleset.hpp"

#include <algorithm>

namespace sandtable {

/// Whether a ruleset follows a printed book, which it shows by citing places in it. The defaults of such a ruleset
/// stand in for the book's values, and are called assumed. Those of any other are simply its rules.
[[nodiscard]] inline bool follows_a_book(const Ruleset& ruleset) {
    const auto cites = [](const Entry& entry) { return !entry.citation.where.empty(); };
    return std::ranges::any_of(ruleset.formations, cites) || std::ranges::any_of(ruleset.types, cites) ||
           std::ranges::any_of(ruleset.events, cites);
}

} // namespace sandtable
