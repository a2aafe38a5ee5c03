#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// A value of the flattened document, with the path to it.
struct Site {
    const Json* json = nullptr;
    std::string path;
};

/// The value that the keys lead to or, if they give out, the last on the way.
[[nodiscard]] Site site_at(const Json& root, const Ids& keys);

/// What is allowed but is hardly ever meant.
[[nodiscard]] std::vector<Problem> doubts_about(const Reading& reading, const Json& root, const Ruleset& ruleset);

/// The part of those that concerns dice and effects which could do nothing.
[[nodiscard]] std::vector<Problem> doubts_about_play(const Reading& reading, const Json& root, const Ruleset& ruleset);

} // namespace sandtable::io
