#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

struct TakenTest {
    std::optional<int> total;           ///< Unset where only the outcome was given.
    const TestResult* result = nullptr; ///< Null where no result fits the total.
    bool unfinished = false;            ///< Nothing has followed, and a stage or a second roll is owed.
};

/// Takes a test as far as the roll goes, whether or not it was allowed. `before` is from `occasion_of`.
TakenTest take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll, const Occasion& before);
/// Empty unless the test is owed by each face of the piece, and the one toward the target owes it no longer.
[[nodiscard]] Message why_face_is_spent(const Battle& battle, const PieceScope& taker, const Test& test,
                                        Subject target);
/// The target and the rest that go with a test, as it is owed if it is.
[[nodiscard]] Occasion occasion_of(const World& world, Subject subject, const Test& test, const std::string& target);

[[nodiscard]] std::optional<Refusal> why_not_target(const World& world, Subject taker, const Test& test,
                                                    Subject target);

} // namespace sandtable::rules
