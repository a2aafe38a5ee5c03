#include "test_sentences.hpp"

#include "rules/expressions/world.hpp"
#include "sandtable/model/messages/dice.hpp"

namespace sandtable::rules {
namespace {

MessageList faces_list(std::span<const int> faces) {
    MessageList list{Join::Commas};
    std::ranges::transform(faces, std::back_inserter(list.items), [](int face) { return message_of(face); });
    return list;
}

Message faces_phrase(const MadeThrow& made) {
    const std::span faces(made.faces);
    const std::size_t first = made.sheet.dice ? static_cast<std::size_t>(made.sheet.dice->count()) : faces.size();
    return first < faces.size()
               ? messages::faces_and_again(faces_list(faces.first(first)), faces_list(faces.subspan(first)))
               : message_of(faces_list(faces));
}

/// What was thrown, with its dice and what was added to them.
Message with_workings(const Ruleset& ruleset, const Message& what, const ThrowRule& rule, const MadeThrow& made,
                      int bonus) {
    MessageList applied{Join::Semicolons};
    const auto note = [&](const Message& name, int amount) {
        if (amount != 0) {
            applied.items.push_back(
                (amount > 0 ? messages::modifier_up : messages::modifier_down)(name, std::abs(amount)));
        }
    };
    note(Message::plain(ruleset.attributes.name_of(rule.level)), made.sheet.level);
    for (const ModifierLine& line : made.sheet.modifiers) {
        note(Message::plain(line.modifier->name), line.applies ? line.value.value_or(0) : 0);
    }
    note(messages::other_modifiers(), bonus);
    if (made.faces.empty()) {
        return applied.items.empty() ? what : messages::test_with_modifiers(what, applied);
    }
    return applied.items.empty() ? messages::test_with_dice(what, faces_phrase(made))
                                 : messages::test_with_both(what, faces_phrase(made), applied);
}

} // namespace

Message stage_sentence(const World& world, Subject taker, const Occasion& occasion, const MadeThrow& made, int bonus) {
    const TestStage& stage = occasion.test->stages[made.place];
    const Subject thrower = stage.by_target ? occasion.target.value_or(taker) : taker;
    const Message what = with_workings(world.ruleset, Message::plain(stage.name), stage, made, bonus);
    // Saves, say, are counted and then taken away.
    const bool counted_first = stage.score && stage.total && made.sheet.score;
    const Message total =
        counted_first ? messages::successes_and_total(made.thrown.successes, made.total) : message_of(made.total);
    return messages::stage_total(world.battle.name_of(thrower), what, total);
}

Message test_sentence(const World& world, Subject taker, const Occasion& occasion, const MadeThrow* made, int bonus,
                      std::optional<int> total, const TestResult* result) {
    const Test& test = *occasion.test;
    Message taken = Message::plain(test.name);
    if (occasion.target && (test.target != TestTarget::None || test.opposed)) {
        taken = messages::test_against(test.name, world.battle.name_of(*occasion.target));
    }
    if (made) {
        taken = with_workings(world.ruleset, taken, test, *made, bonus);
    }
    const std::string& name = world.battle.name_of(taker);
    const bool many = taker.holder == Holder::Unit || taker.holder == Holder::Side;
    if (!total || (test.opposed && result)) {
        return messages::test_outcome(name, taken, result->name);
    }
    if (!result && !test.counts.empty()) {
        return messages::test_counts(name, taken, test.counts, *total);
    }
    return result ? (many ? messages::test_result : messages::one_result)(name, *total, taken, result->name)
                  : (many ? messages::test_total : messages::one_total)(name, *total, taken);
}

Message why_not_thrown(const Throwing& throwing, const act::Roll& roll) {
    const Test& test = *throwing.occasion.test;
    if (throwing.finished && !test.stages.empty()) {
        return messages::dice_to_spare(faces_list(throwing.spare));
    }
    const ThrowSheet& sheet = throwing.finished ? throwing.made.back().sheet : throwing.next;
    const std::vector<int>& faces = throwing.finished ? roll.dice : throwing.spare;
    if (roll.successes && !throwing.finished && throwing.made.empty()) {
        return sheet.score && sheet.dice ? messages::too_many_successes(sheet.dice->count())
                                         : messages::no_successes(test.name);
    }
    if (!sheet.dice) {
        return sheet.problem.empty() ? messages::needs_result(test.name) : sheet.problem;
    }
    if (faces.empty()) {
        return messages::needs_result_or_dice(test.name);
    }
    const auto thrown = static_cast<std::size_t>(sheet.dice->count());
    const std::size_t needed = sheet.dice->faces_needed(faces);
    if (faces.size() >= thrown && faces.size() < needed) {
        return messages::needs_rerolls(needed - thrown);
    }
    if (faces.size() < needed || (faces.size() > needed && test.stages.empty())) {
        const TestStage* stage = test.stage(throwing.occasion.stages.size());
        return stage ? messages::wrong_count_in_stage(stage->name, needed, sheet.dice->text(), faces.size())
                     : messages::wrong_count_of_dice(needed, sheet.dice->text(), faces.size());
    }
    return messages::wrong_dice(sheet.dice->text(), faces_list(std::span(faces).first(needed)));
}

} // namespace sandtable::rules
