#pragma once

#include "network.hpp"
#include "sandtable/model/observation.hpp"
#include "sandtable/model/report.hpp"

// From a card to the piece that it lies behind.
namespace sandtable::vision {

/// The piece's place, with an error that allows for a card laid by hand.
[[nodiscard]] SeenPiece piece_before(const Location& card, const Game& game, const Report& report,
                                     const std::string& id);

/// The pieces on the table that are not among those seen. A character who has joined a unit goes with it.
[[nodiscard]] std::vector<UnseenPiece> unseen_pieces(const Game& game, const Report& report,
                                                     const std::vector<SeenPiece>& seen);

/// Whether the pieces make far more sense with the table turned end for end.
[[nodiscard]] bool seem_reversed(const Game& game, const Report& report, const std::vector<SeenPiece>& seen);

} // namespace sandtable::vision
