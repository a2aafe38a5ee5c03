#pragma once

#include "selection.hpp"

// What the shape of a list says: which selections are pieces of their own, and how many models each has.
namespace sandtable::io::roster {

struct Headcount {
    long long models = 0; ///< 0 where it holds none.
    std::string doubt;
};
[[nodiscard]] Headcount headcount_of(const Selection& entry);

[[nodiscard]] bool is_character(const Selection& entry);

/// The entry, then the detachments, followers and characters that were nested in it. No points are lost.
[[nodiscard]] std::vector<Selection> pieces_in(Selection entry);

} // namespace sandtable::io::roster
