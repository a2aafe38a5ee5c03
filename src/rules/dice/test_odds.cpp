// How likely each total and result of a test is, through all its stages.
#include "adding_up.hpp"
#include "rules/sequence/effects.hpp"

#include <numeric>
#include <set>

namespace sandtable::rules {
namespace {

using Expressions = std::vector<const expr::Expression*>;

/// Odds that would take more steps than this are not given. Working out an expression counts as many.
constexpr double most_steps_for_odds = 100'000'000;
constexpr double steps_for_a_total = 1'000;
/// Up to here a chance is exact enough to be told as so many ways.
constexpr double most_outcomes = 1e12;

void add_row_expressions(Expressions& all, const std::vector<TableRow>& rows) {
    for (const TableRow& row : rows) {
        all.insert(all.end(), {&row.matches, &row.value});
        add_row_expressions(all, row.rows);
    }
}

void add_given(Expressions& all, std::initializer_list<const std::optional<expr::Expression>*> expressions) {
    for (const auto* each : expressions) {
        if (*each) {
            all.push_back(&**each);
        }
    }
}

/// What some expressions read, directly or by way of the ruleset's own names.
class NamesRead {
public:
    NamesRead(const PieceScope& scope, Expressions waiting) : ruleset_(scope.ruleset()) {
        for (std::size_t i = 0; i < waiting.size(); ++i) {
            for (const expr::Symbol symbol : waiting[i]->symbols()) {
                const Meaning& meaning = ruleset_.meanings[symbol];
                if (!symbols_.insert(symbol).second) {
                    continue;
                }
                if (const auto* named = std::get_if<ValueIndex>(&meaning)) {
                    waiting.push_back(&ruleset_.values[named->index].is);
                } else if (const auto* fact = std::get_if<FactIndex>(&meaning)) {
                    waiting.push_back(&scope.rule_for(fact->index).is);
                } else if (const auto* table = std::get_if<TableIndex>(&meaning)) {
                    add_row_expressions(waiting, ruleset_.tables[table->index].rows);
                    add_row_expressions(waiting, ruleset_.tables[table->index].stand_ins);
                }
            }
        }
    }

    [[nodiscard]] bool include(const Meaning& meaning) const {
        return std::ranges::any_of(symbols_, [&](expr::Symbol each) { return ruleset_.meanings[each] == meaning; });
    }

    [[nodiscard]] expr::Distinctions distinctions() const {
        expr::Distinctions wanted{.sum = include(Variable::Roll), .every_face = include(Variable::Doubles)};
        for (const expr::Symbol symbol : symbols_) {
            const auto* question = std::get_if<QueryOf>(&ruleset_.meanings[symbol]);
            if (question && question->query == Query::Showing) {
                std::ranges::copy(expr::Dice::read_faces(question->id).value_or(std::vector<int>()),
                                  std::back_inserter(wanted.faces));
            }
        }
        return wanted;
    }

private:
    const Ruleset& ruleset_;
    std::set<expr::Symbol> symbols_;
};

/// Those that are worked out once the last dice have been thrown.
Expressions closing_expressions(const Test& test) {
    Expressions all;
    add_given(all, {&test.total});
    for (const TestResult& result : test.results) {
        all.push_back(&result.again);
        add_given(all, {&result.when, &result.at_least, &result.at_most});
    }
    return all;
}

/// Those of the stages from `first` on, and the closing ones.
Expressions later_expressions(const Test& test, std::size_t first) {
    Expressions all = closing_expressions(test);
    for (const TestStage& stage : std::span(test.stages).subspan(std::min(first, test.stages.size()))) {
        all.insert(all.end(), {&stage.when, &stage.times});
        add_given(all, {&stage.reroll, &stage.keep, &stage.score, &stage.total});
        for (const TestModifier& modifier : stage.modifiers) {
            all.push_back(&modifier.value);
            add_given(all, {&modifier.when});
        }
        for (const DiceCase& each : stage.cases) {
            all.push_back(&each.when);
            for (const auto& part : each.dice.parts) {
                if (const auto* number = std::get_if<Sentence::Number>(&part)) {
                    all.push_back(&number->value);
                }
            }
        }
    }
    return all;
}

/// Each way in which the test may stand after some of its throws, with its chance.
using Standings = std::vector<std::pair<Occasion, double>>;

/// Takes a test through its throws. Standings that nothing later can tell apart are kept as one.
class OddsFinder {
public:
    OddsFinder(const PieceScope& taker, act::Roll roll)
        : taker_(taker), test_(*taker.occasion().test), roll_(std::move(roll)), standings_{{taker.occasion(), 1}} {}

    /// None if some dice are not known, or there are too many throws to tell apart.
    Standings finish(std::vector<StageLine>& lines) {
        for (std::size_t place = taker_.occasion().stages.size(); place < test_.throws() && !standings_.empty();
             ++place) {
            StageLine alone;
            take_throw(place, place < lines.size() ? lines[place] : alone);
            roll_ = for_later_stages(roll_, test_.throw_rule(place));
        }
        return std::move(standings_);
    }

    /// How many equally likely throws the chances are shares of; 1 if no such number is small enough to be of use.
    [[nodiscard]] double outcomes() const { return outcomes_ <= most_outcomes ? outcomes_ : 1; }

private:
    using Throws = std::vector<std::pair<expr::Thrown, double>>;

    [[nodiscard]] expr::Distinctions distinctions_at(std::size_t place) const {
        Expressions after = place + 1 == test_.throws() ? closing_expressions(test_) : Expressions();
        add_given(after, {&test_.throw_rule(place).total});
        return NamesRead(taker_, std::move(after)).distinctions();
    }

    Throws throws_of(const ThrowSheet& sheet, expr::Distinctions wanted) {
        if (!sheet.dice) {
            return sheet.needs_dice ? Throws() : Throws{{{}, 1}};
        }
        wanted.score = sheet.score;
        wanted.sum = wanted.sum || !sheet.score;
        return sheet.dice->odds(wanted, steps_);
    }

    void take_throw(std::size_t place, StageLine& line) {
        const expr::Distinctions wanted = distinctions_at(place);
        const NamesRead later(taker_, later_expressions(test_, place + 1));
        const bool is_last = place + 1 == test_.throws();
        const auto likeliest = std::ranges::max_element(standings_, {}, &Standings::value_type::second);
        std::map<std::tuple<std::vector<int>, int, expr::Thrown>, Standings::value_type> next;
        double throws_in_all = 1;
        for (const auto& standing : standings_) {
            const PieceScope so_far = taker_.on_occasion(standing.first);
            const PieceScope thrower = thrower_for(so_far);
            const bool thrown_at_all = is_thrown(thrower);
            ThrowSheet sheet{.needs_dice = thrown_at_all};
            if (thrown_at_all) {
                add_up(sheet, thrower, roll_);
            }
            const Throws throws = throws_of(sheet, wanted);
            steps_ -= steps_for_a_total * static_cast<double>(throws.size());
            if (throws.empty() || steps_ < 0) {
                standings_.clear();
                return;
            }
            throws_in_all = common_count(throws_in_all, sheet.dice ? sheet.dice->outcomes() : 1);
            for (const auto& [thrown, chance] : throws) {
                const int total = thrown_at_all ? total_of(sheet, thrower, thrown)
                                                : number_in_test(standing.first, Variable::Previous);
                Occasion after = after_throw(so_far, sheet.added, is_last ? thrown : expr::Thrown(), total);
                auto& merged = next[{totals_read(after, later), is_last ? sheet.added : 0, after.thrown}];
                merged = {std::move(after), merged.second + standing.second * chance};
                line.mean += total * standing.second * chance;
            }
            if (&standing == &*likeliest) {
                line.likeliest = std::move(sheet);
            }
        }
        outcomes_ *= throws_in_all;
        standings_.clear();
        for (auto& [key, standing] : next) {
            standings_.push_back(std::move(standing));
        }
    }

    /// A number of throws of which both these are whole shares.
    static double common_count(double one, double other) {
        if (std::max(one, other) > most_outcomes) {
            return std::max(one, other);
        }
        return one / static_cast<double>(std::gcd(std::llround(one), std::llround(other))) * other;
    }

    /// The totals so far, but for those that nothing later asks about.
    [[nodiscard]] std::vector<int> totals_read(const Occasion& occasion, const NamesRead& later) const {
        std::vector<int> totals{occasion.total, occasion.stages.back()};
        for (std::size_t i = 0; i + 1 < occasion.stages.size(); ++i) {
            if (later.include(QueryOf{Query::Stage, normal_id(test_.stages[i].id)})) {
                totals.push_back(occasion.stages[i]);
            }
        }
        return totals;
    }

    const PieceScope& taker_;
    const Test& test_;
    act::Roll roll_;
    Standings standings_;
    double steps_ = most_steps_for_odds;
    double outcomes_ = 1;
};

/// The chance of each result, and after those the chance that another roll is called for.
std::vector<double> chances_of_results(const PieceScope& taker, const Standings& standings) {
    const Test& test = *taker.occasion().test;
    std::vector<double> chances(test.results.size() + 1);
    for (const auto& [occasion, chance] : standings) {
        const PieceScope thrown = taker.on_occasion(occasion);
        if (const TestResult* result = result_of(test, thrown)) {
            const bool again = !occasion.again && result->again.holds(thrown);
            chances[again ? test.results.size() : result - test.results.data()] += chance;
        }
    }
    return chances;
}

double ways_of(double chance, double outcomes) {
    return outcomes > 1 ? std::round(chance * outcomes) : std::min(chance, 1.0);
}

} // namespace

bool looks_at_faces(const PieceScope& taker) {
    const Test& test = *taker.occasion().test;
    const std::size_t place = taker.occasion().stages.size();
    Expressions all;
    const auto add_effects = [&](const Effects& effects) {
        for (const Effect& effect : effects) {
            all.push_back(&effect.when);
            if (const expr::Expression* number = number_in(effect)) {
                all.push_back(number);
            }
        }
    };
    if (place + 1 == test.throws()) {
        all = closing_expressions(test);
        add_effects(test.effects);
        std::ranges::for_each(test.results, add_effects, &TestResult::effects);
    }
    add_given(all, {&test.throw_rule(place).total});
    const expr::Distinctions wanted = NamesRead(taker, std::move(all)).distinctions();
    return wanted.every_face || !wanted.faces.empty();
}

void find_odds(TestSheet& sheet, const PieceScope& taker, const act::Roll& roll) {
    const Test& test = *taker.occasion().test;
    OddsFinder finder(taker, roll);
    const Standings standings = finder.finish(sheet.stages);
    sheet.outcomes = finder.outcomes();
    std::map<int, double> totals;
    for (const auto& [occasion, chance] : standings) {
        totals[occasion.total] += chance;
    }
    for (const auto& [total, chance] : totals) {
        sheet.totals.emplace_back(total, ways_of(chance, sheet.outcomes));
    }

    std::vector<double> chances = chances_of_results(taker, standings);
    double outcomes = sheet.outcomes;
    if (chances.back() > 0) {
        const Occasion& first = taker.occasion();
        const PieceScope afresh =
            taker.on_occasion({.with = first.with, .target = first.target, .again = true, .test = &test});
        OddsFinder second(afresh, sheet.place == 0 ? roll : act::Roll());
        std::vector<StageLine> no_lines;
        const std::vector<double> then = chances_of_results(afresh, second.finish(no_lines));
        for (std::size_t i = 0; i < test.results.size(); ++i) {
            chances[i] += chances.back() * then[i];
        }
        const double both = outcomes * second.outcomes();
        outcomes = outcomes > 1 && second.outcomes() > 1 && both <= most_outcomes ? both : 1;
    }
    for (std::size_t i = 0; i < test.results.size(); ++i) {
        if (chances[i] > 0) {
            sheet.chances.push_back({&test.results[i], {ways_of(chances[i], outcomes), outcomes}});
        }
    }
}

} // namespace sandtable::rules
