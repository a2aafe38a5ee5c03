#pragma once

#include "gui/shell/editor.hpp"

// The tie between the open battle and a ruleset's file.
namespace sandtable::gui {

/// The file of the ruleset that the open battle names; empty if there is no battle or no such file.
[[nodiscard]] QString ruleset_file_of(Editor& editor);
/// Puts the open battle under the rules that were read from a file, as one step that can be undone. Answers what
/// the log says of it.
Log apply_ruleset(Editor& editor, std::shared_ptr<const Ruleset> rules, const QString& file);

} // namespace sandtable::gui
