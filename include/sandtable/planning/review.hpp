#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/observation.hpp"
#include "sandtable/model/report.hpp"

// What would follow from believing some photographs.
namespace sandtable::planning {

struct ObservedMove {
    SeenPiece piece; ///< As it would be recorded: one that has not moved keeps its pose.
    bool moved = false;
    double distance = 0; ///< Of the corner that went furthest.
    std::optional<double> allowance;
    bool in_doubt = false; ///< What it has spent is within its error of the allowance.
    Message summary;       ///< "moved 9.2 cm, allowed 10 cm"
    std::vector<Message> breaches;
};

struct Review {
    Actions actions; ///< They record the observation, and no rule refuses them.
    Game after;
    Report report;
    std::vector<ObservedMove> moves; ///< In the order of the pieces that were seen.
};

[[nodiscard]] Review review_of(const Game& game, const Observation& observation);

struct ReviewLine {
    Message text;
    std::optional<Severity> severity;
    Ids pieces;
    bool is_move = false; ///< It is about the one piece's new place.
};
struct ReviewSection {
    Message heading;
    std::vector<ReviewLine> lines;
};

/// The review in words, what needs attention first. `earlier` is the report before it, whose warnings are not repeated.
[[nodiscard]] std::vector<ReviewSection> review_sections(const Report& earlier, const Observation& observation,
                                                         const Review& review);
/// "Seen: 31 of 32. Moved: 27. Largest error: 3 mm."
[[nodiscard]] Message review_summary(const Observation& observation, const Review& review);

} // namespace sandtable::planning
