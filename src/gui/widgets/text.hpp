#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/model/action.hpp"
#include "sandtable/model/message.hpp"

#include <QLabel>
#include <QWidget>

namespace sandtable::gui {

using cards::isolated_name;
using cards::qs;
using cards::title_of;
using cards::with_rule;

/// Text in which even a very long word can be wrapped.
[[nodiscard]] QString breakable(QString text);
/// The short name of the stat that limits how many units a character controls.
[[nodiscard]] QString capacity_name(const Ruleset& ruleset);

/// What a default is called: "assumed" where it stands in for a book's value, and otherwise "usual".
[[nodiscard]] QString default_word(const Ruleset& ruleset);

/// Each refusal with a cross before it and its rule under it.
[[nodiscard]] QString refusals_text(const std::vector<Refusal>& refusals, LengthUnit unit);

/// Text for a tooltip, which would otherwise be taken for markup if it looked like any.
[[nodiscard]] QString plain_tip(const QString& text);
/// Text for a button, menu or tab, where `&` would otherwise mark a shortcut.
[[nodiscard]] QString plain_caption(QString text);
/// A label that wraps, and never takes its text for markup.
[[nodiscard]] QLabel* plain_label(const QString& text = {}, QWidget* parent = nullptr);

} // namespace sandtable::gui
