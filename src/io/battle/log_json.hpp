#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// An entry is written as its English text, with lengths in `unit`, and beside that its pattern and arguments.
[[nodiscard]] Json log_json(const Log& log, LengthUnit unit);
[[nodiscard]] Log read_log(const Field& list, LengthUnit unit);

} // namespace sandtable::io
