#pragma once

#include "sandtable/play/playtest.hpp"

#include <QString>

// The result of a playtest as JSON. docs/cli.md describes it.
namespace sandtable::io {

/// Marks each tally with the exact battle and rules of its playtest, so that it merges with no other's.
void add_digests(play::Tallies& tallies, const play::Playtests& playtests);

[[nodiscard]] std::string playtest_json(const play::Tallies& tallies);
/// Reads that text again. What can be worked out from the counts is not read. Throws FileError.
[[nodiscard]] play::Tallies parse_playtest(const std::string& text, const QString& path);

} // namespace sandtable::io
