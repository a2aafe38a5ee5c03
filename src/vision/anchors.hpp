#pragma once

#include "network.hpp"
#include "sandtable/model/observation.hpp"

namespace sandtable::vision {

struct Anchoring {
    std::optional<Network> network; ///< Unset if the table cannot be placed.
    double doubt = 0;               ///< Added to every error, where it is not clear which card is out of place.
    std::vector<Anomaly> anomalies;
};

/// Solves a network, leaving out the fewest anchored cards that must be for the rest to agree.
[[nodiscard]] Anchoring anchor(const Network& unsolved, Size table, const std::function<void()>& check_in);

} // namespace sandtable::vision
