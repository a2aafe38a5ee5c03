#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// Follows a flattened ruleset's `goes_with`, and removes that key: where a part that it names is missing, the rules
/// that are listed under it are deleted too. So a game can come to use one of its parts in a new rule, and a house rule
/// that deleted the part still opens.
void drop_dependent_rules(Reading& reading, Json& rules);

} // namespace sandtable::io
