#pragma once

#include "io/json/json.hpp"

namespace sandtable::io {

/// Whether a member only says how a rule is shown or where it comes from. `owner` is the key of its object.
[[nodiscard]] bool is_presentation(const Member& member, const std::string& owner);

} // namespace sandtable::io
