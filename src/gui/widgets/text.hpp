#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/message.hpp"

#include <QLabel>
#include <QWidget>

namespace sandtable::gui {

[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

/// A user's name for something, fit to go into a sentence: right-to-left text in it cannot reorder the words around it,
/// and a very long one loses its middle.
[[nodiscard]] QString isolated_name(std::string_view name);
/// Text in which even a very long word can be wrapped.
[[nodiscard]] QString breakable(QString text);
/// A ruleset's name for something, as it reads at the start of a label.
[[nodiscard]] QString title_of(const std::string& name);
/// The short name of the stat that limits how many units a character controls.
[[nodiscard]] QString capacity_name(const Ruleset& ruleset);

/// What a default is called: "assumed" where it stands in for a book's value, and otherwise "usual".
[[nodiscard]] QString default_word(const Ruleset& ruleset);
/// A sentence, and under it the rule that it rests on.
[[nodiscard]] QString with_rule(const QString& sentence, const std::optional<Citation>& citation);

/// Each refusal with a cross before it and its rule under it.
[[nodiscard]] QString refusals_text(const std::vector<Refusal>& refusals, LengthUnit unit);

/// Text for a tooltip, which would otherwise be taken for markup if it looked like any.
[[nodiscard]] QString plain_tip(const QString& text);
/// Text for a button, menu or tab, where `&` would otherwise mark a shortcut.
[[nodiscard]] QString plain_caption(QString text);
/// A label that wraps, and never takes its text for markup.
[[nodiscard]] QLabel* plain_label(const QString& text = {}, QWidget* parent = nullptr);

} // namespace sandtable::gui
