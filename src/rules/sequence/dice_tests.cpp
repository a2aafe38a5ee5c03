#include "sandtable/rules/dice_tests.hpp"

#include "dice_tests.hpp"
#include "dice_throws.hpp"
#include "effects.hpp"
#include "phases.hpp"
#include "reform.hpp"
#include "rules/actions/perform.hpp"
#include "rules/orders/orders.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/sequence.hpp"

#include <numeric>

namespace sandtable::rules {
namespace {

bool is_named(const Test& test, const TestModifier& modifier, const Ids& ids) {
    return std::ranges::any_of(ids, [&](const std::string& id) { return test.modifiers.match(id) == &modifier; });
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

/// What the dice came to. Where only a total is given, it is that total less what would have been added to them.
int natural_roll(Step& step, Subject subject, const Test& test, const act::Roll& roll, const Occasion& occasion) {
    if (!step.ruleset.reads(Variable::Roll)) {
        return 0;
    }
    TestSheet sheet;
    try {
        add_up(sheet, step.scope(subject, occasion), test, roll);
    } catch (const expr::Unknown&) {
        sheet.added = 0; // A total that is given needs none of the ruleset's values.
    }
    if (sheet.dice && !roll.dice.empty()) {
        return sheet.dice->total(roll.dice);
    }
    return roll.result && !test.score && !test.total ? *roll.result - sheet.added : 0;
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
                      const TestSheet& sheet, int bonus, const TestResult* result) {
    MessageList faces{Join::Commas};
    for (const int face : occasion.faces) {
        faces.items.push_back(message_of(face));
    }
    Message taken = Message::plain(test.name);
    if (occasion.target && test.target != TestTarget::None) {
        taken = messages::test_against(test.name, step.battle.name_of(*occasion.target));
    }
    MessageList applied{Join::Semicolons};
    const auto note = [&](const Message& name, int amount) {
        if (amount != 0) {
            applied.items.push_back(
                (amount > 0 ? messages::modifier_up : messages::modifier_down)(name, std::abs(amount)));
        }
    };
    if (const Attribute* level = step.ruleset.attributes.find(test.level)) {
        note(Message::plain(level->name), sheet.level);
    }
    for (const ModifierLine& line : sheet.modifiers) {
        note(Message::plain(line.modifier->name), line.applies ? line.value.value_or(0) : 0);
    }
    note(messages::other_modifiers(), bonus);
    if (!applied.items.empty()) {
        taken = faces.items.empty() ? messages::test_with_modifiers(taken, applied)
                                    : messages::test_with_both(taken, faces, applied);
    } else if (!faces.items.empty()) {
        taken = messages::test_with_dice(taken, faces);
    }
    const std::optional<int>& total = sheet.total;
    const std::string& name = step.battle.name_of(subject);
    const bool many = subject.holder != Holder::Character;
    if (!total) {
        return messages::test_outcome(name, taken, result->name);
    }
    if (!result && !test.counts.empty()) {
        return messages::test_counts(name, taken, test.counts, *total);
    }
    return result ? (many ? messages::test_result : messages::one_result)(name, *total, taken, result->name)
                  : (many ? messages::test_total : messages::one_total)(name, *total, taken);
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

/// Among what the piece owes, the place of the test of the face that the target lies before.
std::optional<std::size_t> owed_toward(const Record& record, const Battle& battle, const PieceScope& scope,
                                       const Test& test, Subject target) {
    const auto same_face = std::ranges::find_if(record.owes, [&](const OwedTest& owed) {
        const std::optional<Subject> other = battle.subject(owed.target);
        return owed.test == test.id && other && face_toward(scope, *other) == face_toward(scope, target);
    });
    return same_face == record.owes.end() ? std::nullopt : std::optional<std::size_t>(same_face - record.owes.begin());
}

/// Where a test is owed by each face, it is taken by the one that the target lies before. That one's is put first.
void choose_face(Step& step, Subject subject, const Test& test, Subject target) {
    const PieceScope scope = step.scope(subject);
    if (const Message spent = why_face_is_spent(step.battle, scope, test, target); !spent.empty()) {
        step.forbid(spent, test.citation);
    } else if (const auto place = owed_toward(step.battle.record_of(subject), step.battle, scope, test, target)) {
        std::vector<OwedTest>& owes = step.battle.edit_record(subject).owes;
        const auto owed = owes.begin() + static_cast<std::ptrdiff_t>(*place);
        std::rotate(owes.begin(), owed, owed + 1);
    }
}

} // namespace

Message why_face_is_spent(const Battle& battle, const PieceScope& taker, const Test& test, Subject target) {
    const Record& record = battle.record_of(*taker.subject());
    if (!test.each_face.holds(taker) || !owed_by(record, test, {}) ||
        owed_toward(record, battle, taker, test, target)) {
        return {};
    }
    return messages::face_is_spent(battle.name_of(*taker.subject()), battle.name_of(target));
}

Occasion occasion_of(const Battle& battle, Subject subject, const Test& test, const std::string& target) {
    const OwedTest* owed = owed_by(battle.record_of(subject), test, target);
    return {.target = battle.subject(target.empty() && owed ? owed->target : target), .again = owed && owed->again};
}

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

TakenTest take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll, Occasion occasion) {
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
    step.log(step.with_undone_roll(test_sentence(step, subject, test, occasion, sheet, roll.bonus, result)),
             {step.battle.id_of(subject)});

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
        return {sheet.total, result, true};
    }
    if (subject.holder == Holder::Unit && test.id == step.ruleset.usual_test) {
        step.battle.units[subject.index].edit().lost_since_check = 0;
    }
    take_effects(step, test.effects, {subject, occasion});
    if (result) {
        take_effects(step, result->effects, {subject, occasion});
    }
    return {sheet.total, result};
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
    if (step.ruleset.reform && test.id == step.ruleset.reform->test && owes_reform_test(step.scope(subject))) {
        perform(step, act::Reform{step.battle.id_of(subject), action.roll});
        return;
    }
    const Occasion occasion = occasion_of(step.battle, subject, test,
                                          action.target.empty() ? "" : step.battle.id_of(step.subject(action.target)));
    require_target(step, subject, test, occasion.target);
    if (occasion.target && test.each_face.holds(step.scope(subject))) {
        choose_face(step, subject, test, *occasion.target);
    }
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
    reveal_on_acting(step, subject, test.id);
    take_test(step, subject, test, action.roll, occasion);
    after_test(step, test.id);
}

} // namespace sandtable::rules
