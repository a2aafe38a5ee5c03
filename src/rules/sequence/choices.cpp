#include "choices.hpp"

#include "activation.hpp"
#include "decks.hpp"
#include "effects.hpp"
#include "owed.hpp"
#include "phases.hpp"
#include "rules/actions/perform.hpp"
#include "rules/orders/objections.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "victory.hpp"

namespace sandtable::rules {
namespace {

Conditions conditions_of(const Ruleset& ruleset, const ChoiceOption& option) {
    const Test* test = ruleset.tests.find(option.test);
    Conditions all = test ? test->allow : Conditions();
    all.insert(all.begin(), Condition{{option.id, option.name, option.citation}, option.when});
    return all;
}

/// As for a test's targets, a condition that is not known is left to the players.
const Condition* first_that_fails(const Conditions& conditions, const PieceScope& scope) {
    const auto found = std::ranges::find_if(conditions, [&](const Condition& each) {
        const expr::Value holds = each.that.value(scope);
        return holds.known && !holds.is_true();
    });
    return found == conditions.end() ? nullptr : &*found;
}

Message label_of(const Battle& battle, const ChoiceOption& option, std::optional<Subject> target) {
    return target && option.target != TestTarget::None ? messages::option_at(option.name, battle.name_of(*target))
                                                       : Message::plain(option.name);
}

void require_open(Step& step, Subject chooser, const ChoiceOption& option, std::optional<Subject> target) {
    const PieceScope scope = step.scope(chooser, {.target = target});
    const Conditions conditions = conditions_of(step.ruleset, option);
    const Condition* failed = first_that_fails(conditions, scope);
    const auto is_target = [&](const PieceScope* each) { return each->subject() == target; };
    const Group group = option.target == TestTarget::Friend ? Group::Friends : Group::Enemies;
    if (failed && !failed->otherwise.parts.empty()) {
        step.forbid(scope.say(failed->otherwise), failed->citation);
    } else if (failed ||
               (option.target != TestTarget::None && std::ranges::none_of(scope.members(group, {}), is_target))) {
        step.forbid(messages::option_not_open(label_of(step.battle, option, target), step.battle.name_of(chooser)),
                    option.citation);
    }
}

/// The choice as it was put, which is then struck off unless it repeats. Unset if it was not put.
std::optional<OwedPick> take_pick(Step& step, Subject chooser, const ChoiceRule* choice) {
    std::vector<OwedPick>& picks = step.battle.edit_record(chooser).picks;
    const auto found = std::ranges::find_if(
        picks, [&](const OwedPick& each) { return !each.is_card && (!choice || each.id == choice->id); });
    if (found == picks.end()) {
        return std::nullopt;
    }
    OwedPick pick = *found;
    if (!step.ruleset.choices.find(pick.id)->repeats) {
        picks.erase(found);
    }
    return pick;
}

} // namespace

Alternatives options_of(const PieceScope& chooser, const ChoiceRule& choice, std::size_t most) {
    const Battle& battle = chooser.world()->battle;
    Alternatives open;
    for (const ChoiceOption& option : choice.options) {
        if (open.size() >= most) {
            break;
        }
        const Conditions conditions = conditions_of(chooser.ruleset(), option);
        if (option.target != TestTarget::None) {
            for (const Subject target : targets_for(chooser, option.target, conditions, most - open.size())) {
                open.push_back({&option, battle.id_of(target), 1, label_of(battle, option, target)});
            }
        } else if (!first_that_fails(conditions, chooser)) {
            open.push_back({&option, {}, 1, Message::plain(option.name)});
        }
    }
    return open;
}

void owe_pick(Step& step, Subject subject, OwedPick pick) {
    std::vector<OwedPick>& picks = step.battle.edit_record(subject).picks;
    const auto is_same = [&](const OwedPick& each) {
        return !each.is_card && each.id == pick.id && (each.target == pick.target || !step.battle.piece_at(subject));
    };
    if (picks.size() >= limits::findings) {
        Step::reject(messages::endless_effects());
    }
    if (pick.is_card || std::ranges::none_of(picks, is_same)) {
        picks.push_back(std::move(pick));
    }
}

Alternatives alternatives_of(const Position& position, const Owed& owed) {
    const World world(position);
    if (owed.kind == Owed::Kind::Draw) {
        return cards_in(world, *position.ruleset().decks.find(owed.id));
    }
    return options_of({world, owed.subject, {.target = position.battle().subject(owed.target)}},
                      *position.ruleset().choices.find(owed.id), limits::units);
}

Action taking(const Battle& battle, const Owed& owed, const Alternative& alternative) {
    const std::string& id = battle.id_of(owed.subject);
    if (owed.kind == Owed::Kind::Draw) {
        return {act::TakeCard{owed.id, alternative.entry->id, alternative.piece, id}};
    }
    return {act::Choose{id, owed.id, alternative.entry->id, alternative.piece}};
}

void perform(Step& step, const act::Choose& action) {
    const ChoiceRule* choice =
        action.choice.empty() ? nullptr : &named_entry(step.ruleset.choices, "choice", action.choice);
    const Subject chooser = step.subject(action.id, choice ? choice->of : Holder::Unit);
    const std::string name = step.battle.name_of(chooser);
    const std::optional<OwedPick> pick = take_pick(step, chooser, choice);
    if (!pick && (!choice || choice->of != chooser.holder)) {
        Step::reject(choice ? messages::no_choice_put(name) : messages::name_the_choice(name));
    }
    choice = choice ? choice : step.ruleset.choices.find(pick->id);
    const ChoiceOption& option = named_entry(choice->options, "option", action.option);
    if (option.target != TestTarget::None && action.target.empty()) {
        Step::reject(messages::option_needs_target(option.name));
    }
    enforce(step, why_over(step.battle));
    if (!pick && step.battle.stage) {
        step.forbid(messages::no_choice_put(name), choice->citation);
    } else if (pick && choice->repeats) {
        require_earlier_things_done(step);
    }
    if (pick && is_waiting_pick(step.ruleset, step.battle, chooser, *pick)) {
        begin_go(step, chooser);
    }
    const std::optional<Subject> target = action.target.empty() || (pick && option.target == TestTarget::None)
                                              ? step.battle.subject(pick.value_or(OwedPick()).target)
                                              : step.subject(action.target);
    require_open(step, chooser, option, target);
    step.log(messages::chooses(name, choice->name, label_of(step.battle, option, target)),
             {step.battle.id_of(chooser)});
    if (!option.test.empty()) {
        owe_test(step, chooser, {option.test, target ? step.battle.id_of(*target) : ""});
    }
    step.note_use(option, chooser);
    take_effects(step, option.effects, {chooser, {.target = target}});
}

} // namespace sandtable::rules
