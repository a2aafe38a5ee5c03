#pragma once

#include "rules/expressions/scope.hpp"
#include "sandtable/rules/dice_tests.hpp"

// What a throw of a test's dice comes to, and how likely each result is.
namespace sandtable::rules {

[[nodiscard]] int whole(double number);
/// The total that some dice make.
[[nodiscard]] int total_of(const TestSheet& sheet, const PieceScope& scope, const Test& test, int roll,
                           const std::vector<int>& faces);
/// The first result whose `when` holds or, failing that, the nearest band that the total is in.
[[nodiscard]] const TestResult* result_of(const Test& test, const PieceScope& scope);
[[nodiscard]] Occasion after_throw(Occasion occasion, const TestSheet& sheet, int total, int roll,
                                   std::vector<int> faces);
/// Fills in the odds of a sheet that is otherwise complete.
void find_odds(TestSheet& sheet, const PieceScope& scope, const Test& test);

} // namespace sandtable::rules
