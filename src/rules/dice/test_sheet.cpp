// A test as it stands before it is taken.
#include "sandtable/rules/dice_tests.hpp"

#include "adding_up.hpp"
#include "taking_tests.hpp"

namespace sandtable::rules {
namespace {

PieceScope taker_of(const World& world, const act::Test& action, const Ids& with) {
    const Test& test = *world.ruleset.tests.find(action.test.empty() ? world.ruleset.usual_test : action.test);
    const Subject subject = *world.battle.subject(action.id, test.of);
    Occasion occasion = occasion_of(world, subject, test, action.target);
    occasion.with = with;
    return {world, subject, std::move(occasion)};
}

/// The taker once the first stages that do not apply have been passed over.
PieceScope at_next_throw(const PieceScope& taker) {
    Occasion occasion = taker.occasion();
    while (occasion.stages.size() + 1 < occasion.test->throws() &&
           !is_thrown(thrower_for(taker.on_occasion(occasion)))) {
        occasion.stages.push_back(number_in_test(occasion, Variable::Previous));
    }
    return taker.on_occasion(std::move(occasion));
}

/// Asks for all that the figures, the results and the total need, so that every blank among it is noted too.
void add_figures(TestSheet& sheet, const PieceScope& taker, bool sum_is_known) {
    Occasion occasion = taker.occasion();
    occasion.added = sheet.added;
    const PieceScope scope = taker.on_occasion(std::move(occasion));
    const auto number = [&](const expr::Expression& expression) {
        const auto is_sum = [&](expr::Symbol name) {
            return scope.ruleset().meanings[name] == Meaning(Variable::Added);
        };
        const expr::Value value = expression.value(scope);
        const bool known = value.known && (sum_is_known || std::ranges::none_of(expression.symbols(), is_sum));
        return known ? std::optional(value.number) : std::nullopt;
    };
    const Test& test = *scope.occasion().test;
    for (const TestFigure& figure : test.shows) {
        sheet.figures.push_back({&figure, number(figure.value)});
    }
    for (const TestResult& result : test.results) {
        if (result.at_least) {
            sheet.bounds.push_back({&result, true, number(*result.at_least)});
        }
        if (result.at_most) {
            sheet.bounds.push_back({&result, false, number(*result.at_most)});
        }
    }
    if (test.total && test.stages.empty()) {
        std::ignore = number(*test.total);
    }
}

/// Throws expr::Error.
void fill_sheet(TestSheet& sheet, const PieceScope& taker, const act::Roll& roll) {
    const Test& test = *taker.occasion().test;
    const PieceScope thrower = thrower_for(taker);
    sheet.place = taker.occasion().stages.size();
    sheet.thrower = thrower.subject().value_or(sheet.thrower);
    sheet.needs_faces = looks_at_faces(taker);
    for (std::size_t i = 0; i < test.stages.size(); ++i) {
        sheet.stages.push_back(
            {&test.stages[i], i < sheet.place ? std::optional(taker.occasion().stages[i]) : std::nullopt});
    }
    try {
        sheet.needs_dice = is_thrown(thrower);
        if (sheet.needs_dice) {
            add_up(sheet, thrower, roll);
        }
    } catch (const expr::Unknown&) {
        add_figures(sheet, taker, false);
        throw;
    }
    add_figures(sheet, taker, true);
    if (const Throwing throwing = throw_dice(taker, roll); throwing.finished && throwing.spare.empty()) {
        sheet.total = throwing.occasion.total;
        sheet.result = result_of(test, taker.on_occasion(throwing.occasion));
    }
    try {
        find_odds(sheet, taker, roll);
    } catch (const expr::Unknown&) {
        if (sheet.place + 1 == test.throws()) { // Otherwise this throw can be made, and a later one says what it lacks.
            throw;
        }
    }
}

} // namespace

Chance TestSheet::chance_of(int least) const {
    Chance chance{0, outcomes};
    for (const auto& [each, ways] : totals) {
        chance.ways += each >= least ? ways : 0;
    }
    return chance;
}

TestSheet test_sheet(const Ruleset& ruleset, const Battle& battle, const Report& report, const act::Test& action,
                     const Ids& with) {
    const World world(ruleset, battle, report);
    const PieceScope taker = taker_of(world, action, with);
    const Test& test = *taker.occasion().test;
    TestSheet sheet;
    sheet.thrower = *taker.subject();
    sheet.total = test.stages.empty() ? action.roll.result : std::nullopt;
    try {
        fill_sheet(sheet, at_next_throw(taker), action.roll);
    } catch (const expr::Error& error) {
        sheet.problem = explained(ruleset, error);
        sheet.blanks = world.blanks;
    }
    const TestStage* stage = test.stage(sheet.place);
    const Ids dice =
        stage && !test.opposed ? Ids{"tests", test.id, "stages", stage->id, "dice"} : Ids{"tests", test.id, "dice"};
    std::ranges::copy_if(ruleset.blanks, std::back_inserter(sheet.blanks),
                         [&](const Blank& blank) { return blank.keys == dice; });
    return sheet;
}

std::vector<int> roll_test(const Position& position, const act::Test& action, const Ids& with,
                           const std::function<int(int)>& pick) {
    const World world(position);
    const PieceScope taker = taker_of(world, action, with);
    act::Roll roll = action.roll;
    roll.dice.clear();
    try {
        for (Throwing so_far = throw_dice(taker, roll); !so_far.finished && so_far.next.dice;
             so_far = throw_dice(taker, roll)) {
            std::ranges::copy(so_far.next.dice->roll(pick), std::back_inserter(roll.dice));
            if (so_far.occasion.stages.size() + 1 == so_far.occasion.test->throws()) {
                break;
            }
        }
    } catch (const expr::Error&) {
        return roll.dice; // Taking the test says what cannot be worked out.
    }
    return roll.dice;
}

} // namespace sandtable::rules
