#pragma once

#include "support/catch.hpp"

namespace sandtable::support {

/// Matches text that contains `part`, under the name that either version of Catch2 has for it.
inline auto mentions(const std::string& part) {
#if __has_include(<catch2/catch_all.hpp>)
    return Catch::Matchers::ContainsSubstring(part);
#else
    return Catch::Matchers::Contains(part);
#endif
}

} // namespace sandtable::support
