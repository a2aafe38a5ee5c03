#pragma once

#include "sandtable/model/battle.hpp"

// What photographs show of a battle.
namespace sandtable {

/// The card that gives a close-up its scale. It is the same in every battle.
inline const Marker reference_card{.tag = 586, .size = 64};

struct SeenPiece {
    std::string id;
    Pose at;
    double error = 0; ///< See Trail.
    /// Further error, because the table's size is in doubt. It bears on where the piece is, not on whether it moved.
    double size_error = 0;
};

struct UnseenPiece {
    std::string id;
    Message advice; ///< Where to stand for another photograph.
};

/// Something in the photographs that is not to be believed as it is.
struct Anomaly {
    enum class Kind { Twice, Stranger, Misplaced, Mirrored, Moved, Unplaced, Unsure, OffTable, Scale };
    Kind kind = Kind::Twice;
    Message message;
    std::optional<int> tag;
};
constexpr auto spellings(Anomaly::Kind /*unused*/) {
    return words("tag-twice", "unknown-tag", "card-misplaced", "mirrored", "moved", "photograph-unplaced", "unsure",
                 "off-table", "scale");
}

struct Observation {
    std::vector<SeenPiece> seen;
    std::vector<UnseenPiece> unseen;
    std::vector<Anomaly> anomalies;
    std::optional<Picture> picture; ///< The table from above. Unset if the photographs do not show where the table is.
    std::optional<Size> table_by_cards; ///< Set if the cards' size and places contradict the battle's table.
};

} // namespace sandtable
