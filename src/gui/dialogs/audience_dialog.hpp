#pragma once

#include "sandtable/rules/views.hpp"

#include <QString>

class QWidget;

namespace sandtable::gui {

/// The game as it may be shown to whoever the user names. Nothing is asked if it has no secrets. Unset on Cancel.
[[nodiscard]] std::optional<rules::Handout> ask_for_whom(QWidget& parent, const QString& title, const Game& game);

/// What a handout leaves out, in a sentence.
[[nodiscard]] QString left_out_text(const rules::Handout& handout, const Game& real);

} // namespace sandtable::gui
