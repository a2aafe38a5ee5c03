#pragma once

#include "network.hpp"

namespace sandtable::vision {

/// What the size of the cards says of the size of the table.
struct Sizing {
    std::optional<Size> by_cards; ///< Set if it contradicts the battle.
    double doubt = 0;             ///< The share by which every length in the network may then be out.

    /// Whether the pieces are worth placing before the table has been measured.
    [[nodiscard]] bool usable() const;
};

[[nodiscard]] Sizing sizing_of(const Network& network, Size table);

} // namespace sandtable::vision
