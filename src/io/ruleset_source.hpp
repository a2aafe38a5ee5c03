#pragma once

#include "fields.hpp"
#include "sandtable/io/ruleset_file.hpp"

namespace sandtable::io {

/// Reads a flattened ruleset. Throws FileError with every problem, those already in `reading` included.
[[nodiscard]] std::shared_ptr<const Ruleset> read_ruleset(Reading& reading, const Json& flattened, UnknownKeys unknown);

/// Loads the ruleset that a field names; if there is none such, the field is blamed.
[[nodiscard]] std::shared_ptr<const Ruleset> load_named_ruleset(const Field& name, const QString& folder);

} // namespace sandtable::io
