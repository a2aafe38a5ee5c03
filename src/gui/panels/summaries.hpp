#pragma once

#include "gui/shell/editor.hpp"

// What the inspector says in words.
namespace sandtable::gui {

/// What the selection is or, with nothing selected, the battle and its sides.
[[nodiscard]] QString selection_summary(const Editor& editor);

enum class Topic { Urgent, Command, Reminders, Facts, Notes };
/// What there is to say of the one selected piece. Its findings, what it owes and its states are urgent.
[[nodiscard]] QString selection_remarks(const Editor& editor, Topic topic);

} // namespace sandtable::gui
