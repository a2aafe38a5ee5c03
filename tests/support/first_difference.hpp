#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace sandtable::support {

/// Where two long texts part, with a little of each, or "none". A failure then prints this and not both texts.
inline std::string first_difference(const std::string& one, const std::string& other) {
    if (one == other) {
        return "none";
    }
    constexpr std::size_t shown = 200;
    const auto parting = std::ranges::mismatch(one, other).in1;
    const auto at = static_cast<std::size_t>(parting - one.begin());
    const std::size_t from = at - std::min(at, shown);
    return fmt::format("line {}:\n{}\nagainst\n{}", std::count(one.begin(), parting, '\n') + 1,
                       one.substr(from, 2 * shown), other.substr(from, 2 * shown));
}

} // namespace sandtable::support
