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

/// Reads a list of actions for a battle that is played by `ruleset`. Throws FileError.
[[nodiscard]] Script parse_actions(const std::string& text, const QString& path, const Ruleset& ruleset);

/// The text that `parse_actions` reads back as the same actions.
[[nodiscard]] std::string actions_text(const Actions& actions);

} // namespace sandtable::io
