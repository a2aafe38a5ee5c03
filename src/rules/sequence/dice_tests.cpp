#include "sandtable/rules/dice_tests.hpp"

#include "rules/actions/step.hpp"

#include "sandtable/model/messages/sequence.hpp"
#include <numeric>

namespace sandtable::rules {
namespace {

/// Odds that rest on what each die shows are found by trying every throw, of which there may be this many.
constexpr double most_throws_tried = 50'000;

int whole(double number) {
    return static_cast<int>(std::clamp<double>(std::round(number), -limits::whole_number, limits::whole_number));
}

bool is_named(const Test& test, const TestModifier& modifier, const Ids& ids) {
    return std::ranges::any_of(ids, [&](const std::string& id) { return test.modifiers.match(id) == &modifier; });
}

/// The total that some dice make.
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

/// Fills in every line, and then throws for the first whose value is not known.
void add_modifiers(TestSheet& sheet, const PieceScope& scope, const Test& test, const act::Roll& roll) {
    long long added = sheet.level + roll.bonus;
    std::optional<expr::Symbol> missing;
    const auto note_gap = [&](expr::Value value) {
        if (!value.known && !missing) {
            missing = value.missing;
        }
        return value;
    };
    for (const TestModifier& modifier : test.modifiers) {
        const bool left_out = is_named(test, modifier, roll.without);
        const expr::Value shown = modifier.when ? modifier.when->value(scope) : expr::Value();
        ModifierLine line{.modifier = &modifier, .shown = !shown.known || shown.is_true()};
        line.applies = (line.shown || is_named(test, modifier, roll.modifiers)) && !left_out;
        if (line.applies) {
            note_gap(shown);
            const expr::Value value = note_gap(modifier.value.value(scope));
            line.value = value.known ? std::optional(whole(value.number)) : std::nullopt;
            added += line.value.value_or(0);
        } else if (const auto constant = modifier.value.constant()) {
            line.value = whole(*constant);
        }
        sheet.modifiers.push_back(line);
    }
    sheet.added = whole(static_cast<double>(added));
    Occasion summed = scope.occasion();
    summed.added = sheet.added;
    for (const TestFigure& figure : test.shows) {
        const auto is_sum = [&](expr::Symbol name) {
            return scope.ruleset().meanings[name] == Meaning(Variable::Added);
        };
        const expr::Value value = missing && std::ranges::any_of(figure.value.symbols(), is_sum)
                                      ? expr::Value::unknown()
                                      : figure.value.value(scope.on_occasion(summed));
        sheet.figures.push_back({&figure, value.known ? std::optional(value.number) : std::nullopt});
    }
    if (missing) {
        throw expr::Unknown(*missing);
    }
}

/// Fills in the sheet as far as its total. Throws expr::Error.
void add_up(TestSheet& sheet, const PieceScope& scope, const Test& test, const act::Roll& roll) {
    sheet.total = roll.result;
    const Attribute* level = scope.ruleset().attributes.find(test.level);
    sheet.level = roll.level.value_or(level ? whole(scope.owner(level->of).attribute(*level).number) : 0);
    add_modifiers(sheet, scope, test, roll);
    Occasion summed = scope.occasion();
    summed.added = sheet.added;
    int times = std::max(0, whole(test.times(scope.on_occasion(summed))));
    if (times == 0 && !test.score && !roll.dice.empty()) {
        times = 1; // A test that needs no dice may be rolled by choice.
    }
    sheet.needs_dice = times > 0;
    if (const auto dice = expr::Dice::parse(roll.thrown.empty() ? test.dice : roll.thrown)) {
        sheet.dice = dice->times(times);
        sheet.problem = sheet.dice ? Message() : messages::too_many_dice(expr::Dice::most_in_pool);
    }
    if (test.score) {
        sheet.score = whole((*test.score)(scope)) - sheet.added;
    }
    if (!roll.result && (sheet.dice ? sheet.dice->could_show(roll.dice) : !sheet.needs_dice)) {
        sheet.total = total_of(sheet, scope, test, sheet.dice ? sheet.dice->total(roll.dice) : 0, roll.dice);
    }
}

/// The first result whose `when` holds or, failing that, the nearest band that the total is in.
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

/// What the dice came to. Where only a total is given, it is that total less what would have been added to them.
int natural_roll(Step& step, Subject subject, const Test& test, const act::Roll& roll, const Occasion& occasion) {
    if (!step.ruleset.reads(Variable::Roll)) {
        return 0;
    }
    TestSheet sheet;
    try {
        add_up(sheet, step.scope(subject, occasion), test, roll);
    } catch (const expr::Error&) {
        sheet.added = 0; // A total that is given needs none of the ruleset's values.
    }
    if (sheet.dice && !roll.dice.empty()) {
        return sheet.dice->total(roll.dice);
    }
    return roll.result && !test.score && !test.total ? *roll.result - sheet.added : 0;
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

void find_odds(TestSheet& sheet, const PieceScope& scope, const Test& test) {
    for (const double ways : sheet.score ? sheet.dice->successes(*sheet.score) : std::vector<double>()) {
        sheet.totals.emplace_back(static_cast<int>(sheet.totals.size()), ways);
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

/// The test as it was owed, if it is: against this target if it can be, and otherwise the first.
const OwedTest* owed_by(const Record& record, const Test& test, const std::string& target) {
    const OwedTest* first = nullptr;
    for (const OwedTest& owed : record.owes) {
        if (owed.test == test.id && (!first || owed.target == target)) {
            first = &owed;
        }
    }
    return first;
}

Occasion occasion_of(const Battle& battle, Subject subject, const Test& test, const std::string& target) {
    const OwedTest* owed = owed_by(battle.record_of(subject), test, target);
    return {.target = battle.subject(target.empty() && owed ? owed->target : target), .again = owed && owed->again};
}

/// Asks for all that the results and the total need, so that every blank among it is noted.
void ask_for_the_rest(const PieceScope& scope, const Test& test) {
    for (const TestResult& result : test.results) {
        for (const auto* bound : {&result.at_least, &result.at_most}) {
            std::ignore = *bound ? (*bound)->value(scope) : expr::Value();
        }
    }
    std::ignore = test.total ? test.total->value(scope) : expr::Value();
}

Message test_sentence(const Step& step, Subject subject, const Test& test, const Occasion& occasion,
                      const TestSheet& sheet, const TestResult* result) {
    MessageList faces{Join::Commas};
    for (const int face : occasion.faces) {
        faces.items.push_back(message_of(face));
    }
    Message taken = Message::plain(test.name);
    if (occasion.target && test.target != TestTarget::None) {
        taken = messages::test_against(test.name, step.battle.name_of(*occasion.target));
    }
    if (!faces.items.empty()) {
        taken = messages::test_with_dice(taken, faces);
    }
    MessageList applied{Join::Commas};
    for (const ModifierLine& line : sheet.modifiers) {
        if (line.applies && line.value.value_or(0) != 0) {
            applied.items.push_back((line.value > 0 ? messages::modifier_up : messages::modifier_down)(
                line.modifier->name, std::abs(*line.value)));
        }
    }
    if (!applied.items.empty()) {
        taken = messages::test_with_modifiers(taken, applied);
    }
    const std::optional<int>& total = sheet.total;
    const std::string& name = step.battle.name_of(subject);
    const bool unit = subject.holder == Holder::Unit;
    if (!total) {
        return messages::test_outcome(name, taken, result->name);
    }
    if (!result && !test.counts.empty()) {
        return messages::test_counts(name, taken, test.counts, *total);
    }
    return result ? (unit ? messages::test_result : messages::one_result)(name, *total, taken, result->name)
                  : (unit ? messages::test_total : messages::one_total)(name, *total, taken);
}

[[noreturn]] void reject_roll(const TestSheet& sheet, const Test& test, const act::Roll& roll) {
    if (!sheet.dice) {
        Step::reject(sheet.problem.empty() ? messages::needs_result(test.name) : sheet.problem);
    }
    if (const auto thrown = static_cast<int>(sheet.dice->dice().size());
        !roll.dice.empty() && std::ssize(roll.dice) != thrown) {
        Step::reject(messages::wrong_count_of_dice(thrown, sheet.dice->text(), static_cast<int>(roll.dice.size())));
    }
    MessageList faces{Join::Commas};
    for (const int face : roll.dice) {
        faces.items.push_back(message_of(face));
    }
    Step::reject(roll.dice.empty() ? messages::needs_result_or_dice(test.name)
                                   : messages::wrong_dice(sheet.dice->text(), faces));
}

void require_target(Step& step, Subject subject, const Test& test, const std::optional<Subject>& target) {
    if (test.target == TestTarget::None) {
        return;
    }
    if (!target) {
        Step::reject(messages::needs_target(test.name));
    }
    const bool friendly = step.battle.side_of(*target) == step.battle.side_of(subject);
    if (friendly != (test.target == TestTarget::Friend)) {
        step.forbid((friendly ? messages::not_an_enemy : messages::not_a_friend)(step.battle.name_of(*target),
                                                                                 step.battle.name_of(subject)),
                    test.citation);
    }
}

} // namespace

Chance TestSheet::chance_of(int least) const {
    Chance chance{0, dice->outcomes()};
    for (const auto& [each, ways] : totals) {
        chance.ways += each >= least ? ways : 0;
    }
    return chance;
}

TestSheet test_sheet(const Ruleset& ruleset, const Battle& battle, const Report& report, const act::Test& action,
                     const Ids& with) {
    const Test& test = *ruleset.tests.find(action.test.empty() ? ruleset.usual_test : action.test);
    const Subject subject = *battle.subject(action.id, test.of);
    const World world(ruleset, battle, report);
    Occasion occasion = occasion_of(battle, subject, test, action.target);
    occasion.with = with;
    const PieceScope scope(world, subject, occasion);
    TestSheet sheet;
    try {
        ask_for_the_rest(scope, test);
        add_up(sheet, scope, test, action.roll);
        if (sheet.total) {
            const int natural = sheet.dice ? sheet.dice->total(action.roll.dice) : 0;
            sheet.result = result_of(
                test, scope.on_occasion(after_throw(occasion, sheet, *sheet.total, natural, action.roll.dice)));
        }
        if (sheet.dice) {
            find_odds(sheet, scope, test);
        }
    } catch (const expr::Error& error) {
        sheet.problem = explained(ruleset, error);
        sheet.blanks = world.blanks;
    }
    std::ranges::copy_if(ruleset.blanks, std::back_inserter(sheet.blanks),
                         [&](const Blank& blank) { return blank.keys == Ids{"tests", test.id, "dice"}; });
    return sheet;
}

std::optional<int> take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll, Occasion occasion) {
    for (const Ids* named : {&roll.modifiers, &roll.without}) {
        for (const std::string& modifier : *named) {
            named_entry(test.modifiers, "modifier", modifier);
        }
    }
    // A total or an outcome that is given is final, so it needs none of the ruleset's values.
    TestSheet sheet{.total = roll.result};
    if (!roll.result && roll.outcome.empty()) {
        add_up(sheet, step.scope(subject, occasion), test, roll);
        if (!sheet.total) {
            reject_roll(sheet, test, roll);
        }
    }
    const int natural = natural_roll(step, subject, test, roll, occasion);
    occasion = after_throw(std::move(occasion), sheet, sheet.total.value_or(0), natural, roll.dice);
    const PieceScope scope = step.scope(subject, occasion);
    const TestResult* result =
        roll.outcome.empty() ? result_of(test, scope) : &named_entry(test.results, "result", roll.outcome);
    const bool rolls_again = result && roll.outcome.empty() && !occasion.again && result->again.holds(scope);
    step.log(test_sentence(step, subject, test, occasion, sheet, result), {step.battle.id_of(subject)});

    Record& record = step.battle.edit_record(subject);
    if (const Attribute* level = step.ruleset.attributes.find(test.level);
        level && level->held_by(subject.holder) && roll.level && roll.level != record.number(level->id).value_or(0)) {
        record.set(*level, level->nearest(*roll.level));
    }
    if (const OwedTest* owed = owed_by(record, test, occasion.target ? step.battle.id_of(*occasion.target) : "")) {
        record.owes.erase(record.owes.begin() + (owed - record.owes.data()));
    }
    if (rolls_again) {
        record.owes.push_back({test.id, occasion.target ? step.battle.id_of(*occasion.target) : "", true});
        step.log(messages::rolls_again(step.battle.name_of(subject)), {step.battle.id_of(subject)});
        return sheet.total;
    }
    if (subject.holder == Holder::Unit && test.id == step.ruleset.usual_test) {
        step.battle.units[subject.index].edit().lost_since_check = 0;
    }
    take_effects(step, test.effects, {subject, occasion});
    if (result) {
        take_effects(step, result->effects, {subject, occasion});
    }
    return sheet.total;
}

void perform(Step& step, const act::Test& action) {
    if (action.test.empty() ? step.ruleset.usual_test.empty() : step.ruleset.tests.empty()) {
        Step::reject(messages::no_test(step.ruleset.name));
    }
    const Test& test =
        named_entry(step.ruleset.tests, "test", action.test.empty() ? step.ruleset.usual_test : action.test);
    const Subject subject = step.subject(action.id, test.of);
    if (subject.holder != test.of) {
        Step::reject(messages::test_is_for(test.name, spelling(test.of), step.battle.name_of(subject)));
    }
    const Occasion occasion = occasion_of(step.battle, subject, test,
                                          action.target.empty() ? "" : step.battle.id_of(step.subject(action.target)));
    require_target(step, subject, test, occasion.target);
    const OwedTest* owed = owed_by(step.battle.record_of(subject), test, action.target);
    if (!owed) {
        require_allowed(step, test.id, {subject});
    }
    const bool re_aimed = owed && test.target != TestTarget::None && !owed->target.empty() &&
                          step.battle.subject(owed->target) != occasion.target;
    if (!owed || re_aimed) {
        const PieceScope scope = step.scope(subject, occasion);
        const bool final = action.roll.result || !action.roll.outcome.empty();
        Conditions allow = test.allow; // Whoever names the outcome has judged what the ruleset cannot.
        std::erase_if(allow, [&](const Condition& each) { return final && !each.that.value(scope).known; });
        step.require(allow, scope);
    }
    reveal_on_acting(step, subject);
    take_test(step, subject, test, action.roll, occasion);
    after_test(step, test.id);
}

} // namespace sandtable::rules
