#pragma once

#include "reference_words.hpp"
#include "sandtable/documents/pick_words.hpp"

// The same, for a sheet that goes on to explain the terms that they use.
namespace sandtable::documents {

[[nodiscard]] std::vector<QStringList> deck_rows(const Ruleset& ruleset, const Deck& deck, ReferenceWords& words);
[[nodiscard]] std::vector<QStringList> choice_rows(const Ruleset& ruleset, const ChoiceRule& choice,
                                                   ReferenceWords& words);

} // namespace sandtable::documents
