#pragma once

#include "io/json/fields.hpp"
#include "sandtable/io/action_file.hpp"

namespace sandtable::io {

[[nodiscard]] std::vector<ScriptedAction> read_actions(const Field& list, const Ruleset& ruleset,
                                                       const QString& folder = {});

} // namespace sandtable::io
