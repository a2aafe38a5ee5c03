#pragma once

#include "reference_words.hpp"

namespace sandtable::documents {

/// A test for the quick reference, in two columns: its dice, then its modifiers, then its results.
[[nodiscard]] std::vector<QStringList> test_rows(const Ruleset& ruleset, const Test& test, ReferenceWords& words);

} // namespace sandtable::documents
