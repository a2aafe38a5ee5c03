#pragma once

#include "sandtable/planning/quick_check.hpp"

#include <QCoreApplication>

// Names and sentences as the window and the phones show them.
namespace sandtable::cards {

/// The translation context of all that the cards say.
struct Cards {
    Q_DECLARE_TR_FUNCTIONS(Cards)
};

[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

/// A user's name for something, fit to go into a sentence: right-to-left text in it cannot reorder the words around it,
/// and a very long one loses its middle.
[[nodiscard]] QString isolated_name(std::string_view name);
/// A message, in which a very long word loses its middle.
[[nodiscard]] QString text_of(const Message& message, LengthUnit unit);
/// A ruleset's name for something, as it reads at the start of a label.
[[nodiscard]] QString title_of(const std::string& name);
/// A sentence, and under it the rule that it rests on.
[[nodiscard]] QString with_rule(const QString& sentence, const std::optional<Citation>& citation);
/// "Is this formation legal?"
[[nodiscard]] QString text_of_question(planning::quick::Question question);

} // namespace sandtable::cards
