#pragma once

#include "sandtable/expr/dice.hpp"
#include "sandtable/model/action.hpp"

// Adding up the ruleset's test, and its odds. The ruleset must have a test.
namespace sandtable::rules {

/// The dice of the roll or else the ruleset's; unset if neither is known or can be read.
[[nodiscard]] std::optional<expr::Dice> dice_of(const Ruleset& ruleset, const act::Roll& roll);

/// The unit's level and every modifier that the roll names.
[[nodiscard]] int total_before_dice(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll);

/// The roll's `result` or else its sum. Unset if it has neither a result nor faces that its dice could show.
[[nodiscard]] std::optional<int> total_of(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll);

/// So many of so many equally likely throws.
struct Chance {
    double ways = 0;
    double outcomes = 1;
};

struct ResultChance {
    const TestResult* result = nullptr;
    Chance chance;
};

/// The chance of a total of `least` or more. Unset where the dice are not known.
[[nodiscard]] std::optional<Chance> chance_of(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll,
                                              int least);

/// The chance of each result that can come up, from the best down; none where the dice are not known.
[[nodiscard]] std::vector<ResultChance> result_chances(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll);

} // namespace sandtable::rules
