#pragma once

#include "reference_words.hpp"

namespace sandtable::documents {

/// The texts of the conditions on which a test may be taken.
[[nodiscard]] Ids written_conditions(const Test& test, const ReferenceWords& words);
/// A test for the quick reference, in two columns: who may take it, its dice, its modifiers and what follows.
[[nodiscard]] std::vector<QStringList> test_rows(const Ruleset& ruleset, const Test& test, ReferenceWords& words);

} // namespace sandtable::documents
