#include "taking_tests.hpp"

#include "rules/actions/perform.hpp"
#include "rules/contact/fights.hpp"
#include "rules/orders/orders.hpp"
#include "rules/orders/permissions.hpp"
#include "rules/sequence/activation.hpp"
#include "rules/sequence/effects.hpp"
#include "rules/sequence/phases.hpp"
#include "rules/sequence/reform.hpp"
#include "sandtable/model/messages/dice.hpp"
#include "test_sentences.hpp"

namespace sandtable::rules {
namespace {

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

void require_modifiers(const Test& test, const act::Roll& roll) {
    Catalogue<TestModifier> all = test.modifiers;
    for (const TestStage& stage : test.stages) {
        all.insert(all.end(), stage.modifiers.begin(), stage.modifiers.end());
    }
    for (const Ids* named : {&roll.modifiers, &roll.without}) {
        for (const std::string& modifier : *named) {
            named_entry(all, "modifier", modifier);
        }
    }
}

/// Throws the dice and logs the stages. An outcome that is named is final, so it needs no dice and no values.
Throwing throw_and_log(Step& step, Subject subject, const act::Roll& roll, const Occasion& occasion) {
    if (!roll.outcome.empty() && !roll.result) {
        Throwing named{.occasion = occasion, .finished = true};
        named.occasion.thrown.faces = roll.dice;
        return named;
    }
    Throwing throwing = throw_dice(step.scope(subject, occasion), roll);
    const bool threw = std::ranges::count(throwing.made, false, &MadeThrow::passed_over) > 0;
    if (!throwing.spare.empty() || (!threw && !throwing.finished)) {
        Step::reject(why_not_thrown(throwing, roll));
    }
    if ((roll.result || roll.successes) && roll.dice.empty() && looks_at_faces(step.scope(subject, occasion))) {
        step.log(messages::faces_not_given(), {step.battle.id_of(subject)});
    }
    int bonus = roll.bonus;
    for (const MadeThrow& made : throwing.made) {
        for (const ModifierLine& line : made.sheet.modifiers) {
            if (line.applies && line.value != 0) {
                step.note_use(*line.modifier, subject);
            }
        }
        if (!occasion.test->stages.empty() && !made.passed_over && made.sheet.needs_dice) {
            const Message sentence = stage_sentence(step.world(), subject, occasion, made, std::exchange(bonus, 0));
            step.log(&made == throwing.made.data() ? step.with_undone_roll(sentence) : sentence,
                     {step.battle.id_of(subject)});
        }
    }
    throwing.finished = throwing.finished || !roll.outcome.empty();
    return throwing;
}

/// A level that the roll gives is the thrower's from then on.
void keep_level(Step& step, Subject subject, const Occasion& occasion, const act::Roll& roll) {
    const TestStage* stage = occasion.test->stage(occasion.stages.size());
    const Subject thrower = stage && stage->by_target ? occasion.target.value_or(subject) : subject;
    const Attribute* level = step.ruleset.attributes.find(occasion.test->throw_rule(occasion.stages.size()).level);
    if (level && level->held_by(thrower.holder) && roll.level &&
        roll.level != step.battle.record_of(thrower).number(level->id).value_or(0)) {
        step.battle.edit_record(thrower).set(*level, level->nearest(*roll.level));
    }
}

/// Strikes the test off what the taker owes and, if it is opposed, off what its target owes in return.
std::optional<OwedTest> strike_off(Step& step, Subject subject, const Test& test, std::optional<Subject> target) {
    if (test.opposed && target) {
        std::erase_if(step.battle.edit_record(*target).owes, [&](const OwedTest& owed) {
            return owed.test == test.id && owed.target == step.battle.id_of(subject);
        });
    }
    Record& record = step.battle.edit_record(subject);
    const OwedTest* owed = owed_by(record, test, target ? step.battle.id_of(*target) : "");
    if (!owed) {
        return std::nullopt;
    }
    OwedTest was = *owed;
    record.owes.erase(record.owes.begin() + (owed - record.owes.data()));
    return was;
}

void require_target(Step& step, Subject subject, const Test& test, const std::optional<Subject>& target) {
    if (test.target == TestTarget::None && !test.opposed) {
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

Occasion occasion_of(const World& world, Subject subject, const Test& test, const std::string& target) {
    const OwedTest* owed = owed_by(world.battle.record_of(subject), test, target);
    Occasion occasion{.target = world.battle.subject(target.empty() && owed ? owed->target : target),
                      .again = owed && owed->again,
                      .test = &test};
    if (test.opposed && subject.holder == Holder::Side &&
        !(occasion.target && occasion.target->holder == Holder::Side)) {
        occasion.target = world.related(subject, Relation::Enemy);
    }
    if (owed && owed->stages.size() < test.throws()) { // The rules may have changed since.
        occasion.stages = owed->stages;
    }
    return occasion;
}

TakenTest take_test(Step& step, Subject subject, const Test& test, const act::Roll& roll, const Occasion& before) {
    require_modifiers(test, roll);
    give_shooter_away(step, subject, test);
    const Throwing throwing = throw_and_log(step, subject, roll, before);
    const Occasion& occasion = throwing.occasion;
    const Ids subjects{step.battle.id_of(subject)};
    const std::string target = occasion.target ? step.battle.id_of(*occasion.target) : "";
    if (!throwing.finished) {
        keep_level(step, subject, before, roll);
        const std::string why = strike_off(step, subject, test, occasion.target).value_or(OwedTest()).why;
        std::vector<OwedTest>& owes = step.battle.edit_record(subject).owes;
        owes.insert(owes.begin(), {test.id, target, occasion.again, why, occasion.stages});
        step.log(messages::stage_is_left(test.stages[occasion.stages.size()].name), subjects);
        return {.unfinished = true};
    }

    const PieceScope scope = step.scope(subject, occasion);
    const TestResult* result =
        roll.outcome.empty() ? result_of(test, scope) : &named_entry(test.results, "result", roll.outcome);
    const bool rolls_again = result && roll.outcome.empty() && !occasion.again && result->again.holds(scope);
    const std::optional<int> total = throwing.made.empty() ? std::nullopt : std::optional(occasion.total);
    const MadeThrow* only = total && test.stages.empty() ? throwing.made.data() : nullptr;
    const Message sentence = test_sentence(step.world(), subject, occasion, only, roll.bonus, total, result);
    step.log(total && !only ? sentence : step.with_undone_roll(sentence), subjects);

    keep_level(step, subject, before, roll);
    strike_off(step, subject, test, occasion.target);
    if (rolls_again) {
        step.battle.edit_record(subject).owes.push_back({test.id, target, true});
        step.log(messages::rolls_again(step.battle.name_of(subject)), subjects);
        return {total, result, true};
    }
    if (subject.holder == Holder::Unit && test.id == step.ruleset.usual_test) {
        step.battle.units[subject.index].edit().lost_since_check = 0;
    }
    step.note_use(test, subject, target, occasion.total);
    take_effects(step, test.effects, {subject, occasion});
    if (result) {
        step.note_use(*result, subject);
        take_effects(step, result->effects, {subject, occasion});
    }
    return {total, result};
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
    const Occasion occasion = occasion_of(step.world(), subject, test,
                                          action.target.empty() ? "" : step.battle.id_of(step.subject(action.target)));
    require_target(step, subject, test, occasion.target);
    if (occasion.target && test.each_face.holds(step.scope(subject))) {
        choose_face(step, subject, test, *occasion.target);
    }
    const OwedTest* found = owed_by(step.battle.record_of(subject), test, action.target);
    const std::optional<OwedTest> owed = found ? std::optional(*found) : std::nullopt;
    if (!owed) {
        require_allowed(step, test.id, {subject});
    } else if (const Phase* phase = phase_of(step.ruleset, step.battle);
               phase && waits_for_its_go(*phase, step.battle, subject) && is_phases_own(*phase, *owed)) {
        begin_go(step, subject);
    }
    const bool re_aimed = owed && test.target != TestTarget::None && !owed->target.empty() &&
                          step.battle.subject(owed->target) != occasion.target;
    if (re_aimed && !owed->stages.empty()) {
        Step::refuse(messages::begun_against(test.name, step.battle.label_of(owed->target)));
    }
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
