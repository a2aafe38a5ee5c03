#pragma once

#include "sandtable/expr/dice.hpp"
#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/rules/position.hpp"

// Adding up a test, and its odds.
namespace sandtable::rules {

/// So many of so many equally likely throws or, where those are too many to count, a share of 1.
struct Chance {
    double ways = 0;
    double outcomes = 1;
};

struct ResultChance {
    const TestResult* result = nullptr;
    Chance chance;
};

struct ModifierLine {
    const TestModifier* modifier = nullptr;
    std::optional<int> value; ///< Unset where it is not known, or has not been worked out.
    bool shown = false;       ///< The table shows that it applies.
    bool applies = false;
};

struct FigureLine {
    const TestFigure* figure = nullptr;
    std::optional<double> value;
};

/// One throw as it stands for whoever makes it.
struct ThrowSheet {
    std::optional<expr::Dice> dice; ///< Unset where they are not known.
    std::optional<int> score;       ///< What a die must show, where those that do are counted.
    bool needs_dice = true;
    int level = 0;
    std::vector<ModifierLine> modifiers;
    int added = 0;   ///< The level and all the modifiers that apply.
    Message problem; ///< Why it cannot be added up, if it cannot.
};

/// One stage of a test. For one that is still to come, the throw is that after the likeliest totals before it.
struct StageLine {
    const TestStage* stage = nullptr;
    std::optional<int> total; ///< Set once it has been thrown.
    ThrowSheet likeliest;
    double mean = 0;
};

/// The total from which, or up to which, a result follows.
struct ResultBound {
    const TestResult* result = nullptr;
    bool is_least = true;
    std::optional<double> total; ///< Unset where it is not known.
};

/// A test as it stands for one piece or side: its next throw, and the odds of all that is left of it.
struct TestSheet : ThrowSheet {
    std::size_t place = 0; ///< Of that throw among the test's stages.
    Subject thrower;
    bool needs_faces = false; ///< Something rests on what each die shows, so a total would leave it out.
    std::vector<StageLine> stages;
    std::vector<FigureLine> figures;
    std::vector<ResultBound> bounds;
    std::optional<int> total;                   ///< Of the whole test, if the roll is enough to finish it.
    const TestResult* result = nullptr;         ///< That of the total.
    double outcomes = 1;                        ///< What the ways of `totals` are out of.
    std::vector<std::pair<int, double>> totals; ///< Each that the test can come to, with its ways; none if too many.
    std::vector<ResultChance> chances;          ///< Of the results that can come up, after any second roll.
    Blanks blanks;                              ///< The values that it needs and that the ruleset lacks.

    /// The chance of a total of `least` or more.
    [[nodiscard]] Chance chance_of(int least) const;
};

/// The action must name one of the ruleset's tests or none, and someone who takes that test. `with` holds the
/// circumstances of a reform.
[[nodiscard]] TestSheet test_sheet(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                   const act::Test& action, const Ids& with = {});

/// What the dice show in all the throws that are left of a test, as far as their dice are known. `pick` answers a
/// number from 1 to its argument.
[[nodiscard]] std::vector<int> roll_test(const Position& position, const act::Test& action, const Ids& with,
                                         const std::function<int(int)>& pick);

} // namespace sandtable::rules
