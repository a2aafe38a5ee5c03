#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/model/action.hpp"

#include <QString>

namespace sandtable::io {

struct ScriptedAction {
    Action action;
    Problem place; ///< Where it is written, for an error about it.
};

struct Script {
    std::vector<ScriptedAction> actions;
    std::vector<Problem> unknown_keys;
};

/// Reads a list of actions. Throws FileError.
[[nodiscard]] Script parse_actions(const std::string& text, const QString& path);

} // namespace sandtable::io
