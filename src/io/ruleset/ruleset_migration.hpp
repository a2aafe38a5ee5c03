#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// Added to a key of version 2 that a file of version 1 has, so that it stays without effect.
inline constexpr std::string_view set_aside_mark = " (in version 1)";

/// What a file is written against, already in the present format.
struct Forerunner {
    const Json* rules = nullptr;
    bool inherited = false; ///< The file is a patch to it, and not an edited copy.
};

/// Rewrites one file's version 1 keys in the present format. Problems still name the keys as they were written.
void migrate_ruleset(Reading& reading, Json& own, Forerunner forerunner = {});

} // namespace sandtable::io
