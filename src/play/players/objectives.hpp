#pragma once

#include "tactics.hpp"

// The places that win a battle.
namespace sandtable::play {

/// An intent to occupy each place that counts toward the side's victory.
[[nodiscard]] std::vector<Intent> objectives_of(const Field& field);

/// For each party, the place that it should go to, if any. Each place takes the party that can soonest be there, unless
/// the score counts the units in it, when it takes half of them all.
[[nodiscard]] std::vector<std::optional<Intent>> share_out_objectives(const Field& field,
                                                                      const std::vector<Party>& parties);

} // namespace sandtable::play
