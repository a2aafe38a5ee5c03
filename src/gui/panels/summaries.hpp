#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/cards/tests.hpp"

// What the inspector says in words.
namespace sandtable::gui {

/// What the selection is or, with nothing selected, the battle and its sides.
[[nodiscard]] QString selection_summary(const Editor& editor);

/// The stats of the one selected piece, each in a word or two.
[[nodiscard]] QStringList selection_stats(const Editor& editor);

enum class Topic { Urgent, Command, Reminders, Facts, Notes };
/// What there is to say of the one selected piece. What it owes and its states are urgent.
[[nodiscard]] QString selection_remarks(const Editor& editor, Topic topic);

void choose_loss_end(Editor& editor, const std::string& unit, std::optional<RankPlace> end);

} // namespace sandtable::gui
