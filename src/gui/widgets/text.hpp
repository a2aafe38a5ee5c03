#pragma once

#include "sandtable/model/message.hpp"

#include <QLabel>
#include <QWidget>

namespace sandtable::gui {

[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

/// A ruleset's name for something, as it reads at the start of a label.
[[nodiscard]] QString title_of(const std::string& name);
/// A sentence, and under it the rule that it rests on.
[[nodiscard]] QString with_rule(const QString& sentence, const std::optional<Citation>& citation);

/// Text for a tooltip, which would otherwise be taken for markup if it looked like any.
[[nodiscard]] QString plain_tip(const QString& text);
/// Text for a button, menu or tab, where `&` would otherwise mark a shortcut.
[[nodiscard]] QString plain_caption(QString text);
/// A label that wraps, and never takes its text for markup.
[[nodiscard]] QLabel* plain_label(const QString& text = {}, QWidget* parent = nullptr);

} // namespace sandtable::gui
