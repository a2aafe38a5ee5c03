#pragma once

#include "sandtable/play/automatic.hpp"

// Whose turn it is to answer, where each side answers for itself and nobody sees the whole battle.
namespace sandtable::play {

/// The sides that must say that they have finished before the battle goes on.
[[nodiscard]] Ids sides_to_finish(const Battle& battle);
/// Whether the battle waits for nothing but that: any orders that are still owed may be done without.
[[nodiscard]] bool waits_for_sides_to_finish(const Game& game, const std::vector<Decision>& all);

/// What a side is asked now, out of `all` that the real battle waits for. It tells of nothing that `view` lacks, and
/// its pieces are numbered as there.
///
/// Sides give orders, move and finish a phase together. Tests and choices come in the referee's order, so that a seed
/// gives the same battle whoever is quicker. A decision of tests lists the enemy's too, and the first is the side's to
/// throw. While another must answer, the decision is to wait, and `sides` says for whom.
[[nodiscard]] Decision question_for(const std::string& side, const Battle& view, const Position& real,
                                    std::vector<Decision> all, const InHand& in_hand);

/// The side whose dice are next in a test: the taker's or, in a stage such as saves, the target's.
[[nodiscard]] std::string side_to_throw(const Position& position, const rules::Owed& owed);

} // namespace sandtable::play
