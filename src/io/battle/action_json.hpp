#pragma once

#include "io/json/fields.hpp"
#include "sandtable/io/action_file.hpp"

namespace sandtable::io {

/// Its unknown keys stay in the list's Reading.
[[nodiscard]] Script read_script(const Field& list, const Ruleset& ruleset, const QString& folder = {});

} // namespace sandtable::io
