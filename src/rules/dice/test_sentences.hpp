#pragma once

#include "adding_up.hpp"

// What is said of a test that has been taken, or that a roll will not do for.
namespace sandtable::rules {

/// Of one stage. The occasion is the taker's.
[[nodiscard]] Message stage_sentence(const World& world, Subject taker, const Occasion& occasion, const MadeThrow& made,
                                     int bonus);
/// Of the whole test. `made` is its throw, if it has only one and that was made; `total` is unset for an outcome alone.
[[nodiscard]] Message test_sentence(const World& world, Subject taker, const Occasion& occasion, const MadeThrow* made,
                                    int bonus, std::optional<int> total, const TestResult* result);
/// For a roll that makes no throw, or that has faces to spare.
[[nodiscard]] Message why_not_thrown(const Throwing& throwing, const act::Roll& roll);

} // namespace sandtable::rules
