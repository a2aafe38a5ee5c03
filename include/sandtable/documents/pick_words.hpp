#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QStringList>

// Decks and choices as the quick reference words them.
namespace sandtable::documents {

/// For each kind of card: its name, how many there are, and what it does.
[[nodiscard]] std::vector<QStringList> deck_rows(const Ruleset& ruleset, const Deck& deck, LengthUnit unit);
/// When its cards go back, in a sentence.
[[nodiscard]] QString deck_sentence(const Ruleset& ruleset, const Deck& deck);
/// For each option: its name, when it is open, and what follows.
[[nodiscard]] std::vector<QStringList> choice_rows(const Ruleset& ruleset, const ChoiceRule& choice, LengthUnit unit);
/// Whom it is put to and how, in a sentence or two.
[[nodiscard]] QString choice_sentence(const ChoiceRule& choice);

} // namespace sandtable::documents
