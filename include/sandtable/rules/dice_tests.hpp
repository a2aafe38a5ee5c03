#pragma once

#include "sandtable/expr/dice.hpp"
#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

// Adding up a test, and its odds.
namespace sandtable::rules {

/// So many of so many equally likely throws.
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

/// A test as it stands for one piece or side.
struct TestSheet {
    std::optional<expr::Dice> dice; ///< Unset where they are not known.
    std::optional<int> score;       ///< What a die must show, where the total counts those that do.
    bool needs_dice = true;
    int level = 0;
    std::vector<FigureLine> figures;
    std::vector<ModifierLine> modifiers;
    int added = 0;            ///< The level and all the modifiers that apply.
    std::optional<int> total; ///< The roll's `result`, or else its sum if it has faces that the dice could show.
    const TestResult* result = nullptr;         ///< That of the total.
    std::vector<std::pair<int, double>> totals; ///< Each that the dice can make, with its ways.
    std::vector<ResultChance> chances;          ///< Of the results that can come up, after any second roll.
    Message problem;                            ///< Why it cannot be added up, if it cannot.
    Blanks blanks;                              ///< The values that it needs and that the ruleset lacks.

    /// The chance of a total of `least` or more. The dice must be known.
    [[nodiscard]] Chance chance_of(int least) const;
};

/// The action must name one of the ruleset's tests or none, and someone who takes that test. `with` holds the
/// circumstances of a reform.
[[nodiscard]] TestSheet test_sheet(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                   const act::Test& action, const Ids& with = {});

} // namespace sandtable::rules
