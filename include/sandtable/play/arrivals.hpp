#pragma once

#include "sandtable/rules/umpiring.hpp"

// Bringing a scenario's reinforcements on.
namespace sandtable::play {

struct ProposedArrival {
    std::string piece;
    std::optional<Pose> at; ///< Unset if there is no room, so that it waits for a turn.
    Message way;            ///< "by the north edge"
    Message where;          ///< How to find the place with a tape.
};

struct ArrivalProposal {
    std::vector<ProposedArrival> arrivals;
    Actions actions; ///< None is refused.
    Battle after;
};

/// For those of the owed things that are arrivals. Each goes as near as it can to `near` or, with none, to the middle
/// of its entrance.
[[nodiscard]] ArrivalProposal propose_arrivals(const Game& game, const std::vector<rules::Owed>& owed,
                                               std::optional<Vec> near = {});

} // namespace sandtable::play
