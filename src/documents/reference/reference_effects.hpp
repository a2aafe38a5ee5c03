#pragma once

#include "reference_words.hpp"

namespace sandtable::documents {

/// What each effect does that a player would notice. `keys` are those of the list.
[[nodiscard]] QStringList effects_in_words(const Ruleset& ruleset, const Effects& effects, const Ids& keys,
                                           ReferenceWords& words,
                                           const std::function<bool(const Effect&)>& left_out = {});
/// "they rout", noting that the sheet should say what follows.
[[nodiscard]] QString event_in_words(const Ruleset& ruleset, const std::string& id, ReferenceWords& words);
/// What follows from the compulsory moves and the events that the sheet has named so far.
[[nodiscard]] std::vector<QStringList> consequence_rows(const Ruleset& ruleset, ReferenceWords& words);

} // namespace sandtable::documents
