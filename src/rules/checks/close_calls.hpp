#pragma once

#include "sandtable/rules/doubt.hpp"
#include "survey.hpp"

// Distances that photographs leave too near their limit to judge.
namespace sandtable::rules {

/// A distance beside its limit.
struct LimitCheck {
    std::string_view code; ///< Of the finding that a breach would raise.
    const Piece& first;
    const Piece* second = nullptr; ///< Null where it is measured to an edge.
    double measured = 0;
    double limit = 0;
    std::optional<Segment> line;
};

enum class LimitVerdict { Kept, Broken, InDoubt };

/// How far out a distance of about that length to the piece may be, or one between two pieces.
[[nodiscard]] double doubt_between(const Battle& battle, const Piece& first, const Piece* second = nullptr,
                                   double length = 0);
/// Within the doubt of its limit, a distance is as the umpire has called it or else in doubt.
[[nodiscard]] LimitVerdict verdict_on(const Battle& battle, const LimitCheck& limit_check);
void report_doubt(Survey& survey, const LimitCheck& limit_check);
/// Whether the limit is kept. A distance that is in doubt counts as kept, and is reported.
[[nodiscard]] bool keeps_limit(Survey& survey, const LimitCheck& limit_check);

} // namespace sandtable::rules
