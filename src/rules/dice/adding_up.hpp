#pragma once

#include "rules/expressions/scope.hpp"
#include "sandtable/rules/dice_tests.hpp"

// What the dice of a test come to. The scope of the taker has the test, and the stages so far, in its occasion.
namespace sandtable::rules {

/// One throw that has been made.
struct MadeThrow {
    std::size_t place = 0;
    ThrowSheet sheet;
    std::vector<int> faces; ///< As they were given; none where only the total was.
    expr::Thrown thrown;
    int total = 0;
    bool passed_over = false; ///< The stage did not apply.
};

/// How far a roll takes a test.
struct Throwing {
    std::vector<MadeThrow> made;
    Occasion occasion; ///< After those throws.
    bool finished = false;
    ThrowSheet next;        ///< The throw that it stops at, unless it is finished.
    std::vector<int> spare; ///< The faces that no throw could take.
};

[[nodiscard]] int whole(double number);
/// What one of the names that belong to a test stands for.
[[nodiscard]] int number_in_test(const Occasion& occasion, Variable name);
[[nodiscard]] int number_in_test(const Occasion& occasion, const QueryOf& question);

/// Whom the expressions of the next throw are about.
[[nodiscard]] PieceScope thrower_for(const PieceScope& taker);
/// Whether the next throw is made at all.
[[nodiscard]] bool is_thrown(const PieceScope& thrower);
/// Fills in as much as is known, and then throws expr::Error if something is not.
void add_up(ThrowSheet& sheet, const PieceScope& thrower, const act::Roll& roll);
[[nodiscard]] int total_of(const ThrowSheet& sheet, const PieceScope& thrower, const expr::Thrown& thrown);
/// The taker's occasion once the next throw has come to `total`. After the last, it has the total of the test.
[[nodiscard]] Occasion after_throw(const PieceScope& taker, int added, expr::Thrown thrown, int total);
/// Makes each throw for which the roll has a total or the dice, and each that needs none. Throws expr::Error.
[[nodiscard]] Throwing throw_dice(const PieceScope& taker, act::Roll roll);
/// The first result whose `when` holds or, failing that, the nearest band that the total is in.
[[nodiscard]] const TestResult* result_of(const Test& test, const PieceScope& scope);
/// Fills in the odds and the stages of a sheet that is otherwise complete. Throws expr::Error.
void find_odds(TestSheet& sheet, const PieceScope& taker, const act::Roll& roll);
/// Whether anything rests on what each die of the next throw shows.
[[nodiscard]] bool looks_at_faces(const PieceScope& taker);
/// What is left of a roll once a throw is done: the modifiers that it names and that belong to later stages.
[[nodiscard]] act::Roll for_later_stages(const act::Roll& roll, const ThrowRule& done);

} // namespace sandtable::rules
