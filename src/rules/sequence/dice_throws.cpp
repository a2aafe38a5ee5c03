#include "dice_throws.hpp"

#include "sandtable/model/limits.hpp"

#include <numeric>
#include <set>

namespace sandtable::rules {
namespace {

/// Odds that rest on what each die shows are found by trying every throw, of which there may be this many.
constexpr double most_throws_tried = 50'000;

void add_row_expressions(std::vector<const expr::Expression*>& all, const std::vector<TableRow>& rows) {
    for (const TableRow& row : rows) {
        all.insert(all.end(), {&row.matches, &row.value});
        add_row_expressions(all, row.rows);
    }
}

/// Whether the results may rest on more of a throw than its total, directly or by way of the ruleset's own names.
bool reads_faces(const PieceScope& scope, const Test& test) {
    const Ruleset& ruleset = scope.ruleset();
    std::vector<const expr::Expression*> waiting;
    if (test.total) {
        waiting.push_back(&*test.total);
    }
    for (const TestResult& result : test.results) {
        waiting.push_back(&result.again);
        for (const auto* part : {&result.when, &result.at_least, &result.at_most}) {
            if (*part) {
                waiting.push_back(&**part);
            }
        }
    }
    std::set<expr::Symbol> seen;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        for (const expr::Symbol symbol : waiting[i]->symbols()) {
            const Meaning& meaning = ruleset.meanings[symbol];
            if (!seen.insert(symbol).second) {
                continue;
            }
            if (const auto* named = std::get_if<ValueIndex>(&meaning)) {
                waiting.push_back(&ruleset.values[named->index].is);
            } else if (const auto* fact = std::get_if<FactIndex>(&meaning)) {
                waiting.push_back(&scope.rule_for(fact->index).is);
            } else if (const auto* table = std::get_if<TableIndex>(&meaning)) {
                add_row_expressions(waiting, ruleset.tables[table->index].rows);
            }
        }
    }
    return std::ranges::any_of(seen, [&](expr::Symbol symbol) {
        const Meaning& meaning = ruleset.meanings[symbol];
        const auto* question = std::get_if<QueryOf>(&meaning);
        return (question && question->query == Query::Showing) || meaning == Meaning(Variable::Doubles) ||
               (test.score && meaning == Meaning(Variable::Roll));
    });
}

using Throws = std::vector<std::pair<Occasion, double>>;

/// Every throw that the results can tell apart, with its ways; none if there are too many.
Throws throws_of(const TestSheet& sheet, const PieceScope& scope, const Test& test) {
    const Occasion& occasion = scope.occasion();
    Throws throws;
    const auto add = [&](int roll, const std::vector<int>& faces, double ways) {
        throws.emplace_back(after_throw(occasion, sheet, total_of(sheet, scope, test, roll, faces), roll, faces), ways);
    };
    if (!reads_faces(scope, test)) {
        for (const auto& [total, ways] : sheet.score ? sheet.totals : sheet.dice->totals()) {
            if (sheet.score) {
                throws.emplace_back(after_throw(occasion, sheet, total, 0, {}), ways);
            } else {
                add(total, {}, ways);
            }
        }
        return throws;
    }
    const std::vector<int>& dice = sheet.dice->dice();
    const int outcomes = sheet.dice->outcomes() <= most_throws_tried ? whole(sheet.dice->outcomes()) : 0;
    for (int number = 0; number < outcomes; ++number) {
        std::vector<int> faces;
        for (int rest = number; const int sides : dice) {
            faces.push_back(rest % std::abs(sides) + 1);
            rest /= std::abs(sides);
        }
        add(sheet.dice->total(faces), faces, 1);
    }
    return throws;
}

/// The ways to each result, and after those the ways that call for another roll.
std::vector<double> ways_to_results(const Test& test, const PieceScope& scope, const Throws& throws, bool again) {
    std::vector<double> ways(test.results.size() + 1);
    for (auto [occasion, count] : throws) {
        occasion.again = again;
        const PieceScope thrown = scope.on_occasion(std::move(occasion));
        if (const TestResult* result = result_of(test, thrown)) {
            ways[!again && result->again.holds(thrown) ? test.results.size() : result - test.results.data()] += count;
        }
    }
    return ways;
}

} // namespace

int whole(double number) {
    return static_cast<int>(std::clamp<double>(std::round(number), -limits::whole_number, limits::whole_number));
}

int total_of(const TestSheet& sheet, const PieceScope& scope, const Test& test, int roll,
             const std::vector<int>& faces) {
    if (test.total) {
        Occasion occasion = scope.occasion();
        occasion.added = sheet.added;
        occasion.roll = roll;
        occasion.faces = faces;
        return whole((*test.total)(scope.on_occasion(std::move(occasion))));
    }
    return sheet.score ? static_cast<int>(std::ranges::count_if(faces, [&](int face) { return face >= *sheet.score; }))
                       : sheet.added + roll;
}

const TestResult* result_of(const Test& test, const PieceScope& scope) {
    const int total = scope.occasion().total;
    const TestResult* best = nullptr;
    double nearest = unbounded;
    for (const TestResult& result : test.results) {
        const double above = result.at_least ? total - (*result.at_least)(scope) : unbounded;
        const double below = result.at_most ? (*result.at_most)(scope)-total : unbounded;
        if (above < 0 || below < 0) {
            continue;
        }
        if (result.when && result.when->holds(scope)) {
            return &result;
        }
        if (!result.when && (!best || std::min(above, below) < nearest)) {
            best = &result;
            nearest = std::min(above, below);
        }
    }
    return best;
}

Occasion after_throw(Occasion occasion, const TestSheet& sheet, int total, int roll, std::vector<int> faces) {
    occasion.added = sheet.added;
    occasion.total = total;
    occasion.roll = roll;
    occasion.faces = std::move(faces);
    return occasion;
}

void find_odds(TestSheet& sheet, const PieceScope& scope, const Test& test) {
    if (sheet.score) {
        for (const double ways : sheet.dice->successes(*sheet.score)) {
            sheet.totals.emplace_back(static_cast<int>(sheet.totals.size()), ways);
        }
    }
    const Throws throws = throws_of(sheet, scope, test);
    std::map<int, double> totals;
    if (test.total) {
        for (const auto& [occasion, ways] : throws) {
            totals[occasion.total] += ways;
        }
    } else if (!sheet.score) {
        for (const auto& [total, ways] : sheet.dice->totals()) {
            totals[total + sheet.added] = ways;
        }
    }
    sheet.totals.insert(sheet.totals.end(), totals.begin(), totals.end());
    const std::vector<double> first = ways_to_results(test, scope, throws, scope.occasion().again);
    const std::vector<double> second = first.back() > 0 ? ways_to_results(test, scope, throws, true) : first;
    const double outcomes = sheet.dice->outcomes();
    const double scale = first.back() > 0 && std::isfinite(outcomes * outcomes) ? outcomes : 1;
    for (std::size_t i = 0; i < test.results.size(); ++i) {
        if (const double ways = first[i] * scale + first.back() * (scale / outcomes) * second[i]; ways > 0) {
            sheet.chances.push_back({&test.results[i], {ways, outcomes * scale}});
        }
    }
}

} // namespace sandtable::rules
