#pragma once

#include "reference_words.hpp"

// The course of a game for the quick reference, each part in two columns.
namespace sandtable::documents {

/// Each phase, with what is done in it and by whom.
[[nodiscard]] std::vector<QStringList> turn_rows(const Ruleset& ruleset, ReferenceWords& words);
[[nodiscard]] std::vector<QStringList> victory_rows(const Ruleset& ruleset, ReferenceWords& words);
[[nodiscard]] std::vector<QStringList> movement_rows(const Ruleset& ruleset, ReferenceWords& words);
/// Who may enter it or halt in it, and what follows from crossing it. Empty where nothing is special.
[[nodiscard]] QString ground_limits(const Ruleset& ruleset, const TerrainType& ground, ReferenceWords& words);

} // namespace sandtable::documents
