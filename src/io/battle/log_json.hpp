#pragma once

#include "io/json/fields.hpp"
#include "sandtable/model/battle.hpp"

namespace sandtable::io {

/// `"everyone"`, `"umpire"` or `{"side": ID}`.
[[nodiscard]] Json audience_json(const Audience& audience);
/// An entry is written as its English text, with lengths in `unit`, and beside that its pattern and arguments.
[[nodiscard]] Json log_json(const Log& log, LengthUnit unit);
[[nodiscard]] Log read_log(const Field& list, LengthUnit unit);

} // namespace sandtable::io
