#pragma once

#include "sandtable/model/ruleset.hpp"

namespace sandtable::rules {

/// An expression whose result was not a number.
struct FailedExpression {
    std::string text;
    Ids rule;         ///< The keys that lead to the rule being tried, which holds the expression or uses it.
    std::string unit; ///< "1 figure in line, of the type infantry"
};

/// What came of trying a ruleset on sample units. docs/rulesets.md says which.
struct SamplingResult {
    Ids unusable_formations;   ///< Nobody may use them.
    Ids impossible_formations; ///< No count makes them.
    Ids leaderless_races;
    std::vector<FailedExpression> failures; ///< Each expression once.
};

/// The work is bounded: of a very large ruleset, what is left untried is not reported.
[[nodiscard]] SamplingResult test_on_samples(const Ruleset& ruleset);

} // namespace sandtable::rules
