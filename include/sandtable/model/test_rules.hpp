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

enum class TestTarget { None, Enemy, Friend };
constexpr auto spellings(TestTarget /*unused*/) {
    return words("none", "enemy", "friend");
}

struct Test : Entry {
    Holder of = Holder::Unit;
    TestTarget target = TestTarget::None;
    bool each_target = false;   ///< A phase owes it against every target that is allowed, and not only the nearest.
    expr::Expression each_face; ///< Who owes it once for each of its four sides that has a target.
    Conditions allow;
    std::string dice;                      ///< Empty where they are not known.
    expr::Expression times{1};             ///< How many times over they are thrown.
    std::optional<expr::Expression> score; ///< If set, the total is the number of dice that reach this.
    std::string level;                     ///< A stat that is added to the total.
    std::optional<expr::Expression> total; ///< Unset where it is the dice and what is added to them.
    std::string counts;                    ///< What the total is a number of, if it is.
    Catalogue<TestFigure> shows;
    Catalogue<TestModifier> modifiers;
    Catalogue<TestResult> results;
    Effects effects; ///< Whatever the result.
};

} // namespace sandtable
