#pragma once

#include "sandtable/model/effects.hpp"

// What dice decide.
namespace sandtable {

struct TestModifier : Entry {
    expr::Expression value;
    std::optional<expr::Expression> when; ///< Unset where only the players can tell.
};

/// A number that a test shows beside its sum.
struct TestFigure : Entry {
    expr::Expression value;
    bool is_length = false;
};

struct TestResult : Entry {
    std::optional<expr::Expression> when;
    std::optional<expr::Expression> at_least;
    std::optional<expr::Expression> at_most;
    expr::Expression again; ///< Whether the dice are rolled once more in its place.
    Effects effects;
};

/// Dice that are worked out for the piece that throws them.
struct DiceCase {
    expr::Expression when{1};
    Sentence dice;
};

/// One throw of dice, and how it is added up.
struct ThrowRule {
    std::string dice;                       ///< As they are written. Empty where they are not known.
    std::vector<DiceCase> cases;            ///< If there are any, the dice are those of the first that holds.
    expr::Expression times{1};              ///< How many times over they are thrown.
    std::optional<expr::Expression> reroll; ///< Which faces are rolled once more.
    std::optional<expr::Expression> keep;   ///< How many of the highest count or, with a minus, of the lowest.
    std::optional<expr::Expression> score;  ///< If set, a die that reaches this is a success.
    std::string level;                      ///< A stat that is added to the total.
    std::optional<expr::Expression> total;  ///< Unset where it is the successes, or the dice and what is added to them.
    std::string counts;                     ///< What the total is a number of, if it is.
    Catalogue<TestModifier> modifiers;
};

struct TestStage : Entry, ThrowRule {
    bool by_target = false;   ///< The target throws, and its expressions are about him.
    expr::Expression when{1}; ///< Otherwise it hands on the total of the stage before.
};

/// A test is one throw, or else has stages. Of its own throw it then keeps only `total` and `counts`, for the whole.
struct Test : Entry, ThrowRule {
    Holder of = Holder::Unit;
    TestTarget target = TestTarget::None;
    bool each_target = false;   ///< A phase owes it against every target that is allowed, and not only the nearest.
    expr::Expression each_face; ///< Who owes it once for each of its four sides that has a target.
    bool opposed = false;       ///< It settles the matter for the target too, who need not take it in return.
    Conditions allow;
    Catalogue<TestStage> stages;
    Catalogue<TestFigure> shows;
    Catalogue<TestResult> results;
    Effects effects; ///< Whatever the result.

    [[nodiscard]] std::size_t throws() const { return std::max<std::size_t>(1, stages.size()); }
    /// Null unless the test has stages.
    [[nodiscard]] const TestStage* stage(std::size_t place) const {
        return stages.empty() ? nullptr : &stages.at(place);
    }
    [[nodiscard]] const ThrowRule& throw_rule(std::size_t place) const {
        if (stages.empty()) {
            return *this;
        }
        return stages.at(place);
    }
};

/// Whether a unit takes the test against an enemy, as it does to shoot or fight.
[[nodiscard]] inline bool is_attack(const Test& test) {
    return test.of == Holder::Unit && test.target == TestTarget::Enemy;
}

} // namespace sandtable
