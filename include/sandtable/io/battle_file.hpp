#pragma once

#include "sandtable/io/files.hpp"
#include "sandtable/model/battle.hpp"

#include <QString>

// Reading and saving throw FileError.
namespace sandtable::io {

/// The version of the battle format that this build writes, and the newest that it reads.
inline constexpr int battle_version = 2;

[[nodiscard]] Game load_battle(const QString& path);
/// Reads text that stands in for the file at `path`.
[[nodiscard]] Game parse_battle(const std::string& text, const QString& path);

/// The text of a battle file, with a copy of its ruleset.
[[nodiscard]] std::string battle_text(const Game& game);
/// Writes the file whole or not at all, and only if it would open again. A path to the ruleset is taken to start at
/// the file `came_from`, and is rewritten to start at the new one. Answers what it wrote. Throws ChangedOnDisk rather
/// than overwrite a change to `basis`.
FileVersion save_battle(const Game& game, const QString& path, const QString& came_from = {},
                        const FileVersion& basis = {});

struct Example {
    QString name;
    QString path;
};
/// The battles that are built in, in the order to offer them.
[[nodiscard]] std::vector<Example> examples();

} // namespace sandtable::io
