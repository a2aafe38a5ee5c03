#pragma once

#include "gui/shell/editor.hpp"

// What the inspector says in words.
namespace sandtable::gui {

/// What the selection is or, with nothing selected, the battle and its sides.
[[nodiscard]] QString selection_summary(const Editor& editor);
/// The states, facts and notes of the one selected piece.
[[nodiscard]] QString selection_remarks(const Editor& editor);

} // namespace sandtable::gui
