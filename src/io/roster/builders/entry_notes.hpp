#pragma once

#include "selection.hpp"

namespace sandtable::io::roster {

/// What a player wants on the piece's card: the entry's options, its lines of statistics and its special rules.
[[nodiscard]] QString notes_on(const Selection& entry);

} // namespace sandtable::io::roster
