#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/play/referee.hpp"

#include <QString>

namespace sandtable::io {

struct Script {
    std::vector<play::ScriptStep> steps;
    std::vector<Problem> places; ///< Where each step is written, for an error about it.
    std::vector<Problem> unknown_keys;
};

/// Reads a list of actions, and of `proceed` steps, for a battle that is played by `ruleset`. Throws FileError.
[[nodiscard]] Script parse_script(const std::string& text, const QString& path, const Ruleset& ruleset);
/// The text that `parse_script` reads back as the same actions.
[[nodiscard]] std::string actions_text(const Actions& actions);

} // namespace sandtable::io
