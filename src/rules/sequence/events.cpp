#include "rules/actions/step.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/loose_stands.hpp"

#include <fmt/format.h>

// Disorder: the events that cause it, the test, and reforming.
namespace sandtable::rules {
namespace {

Ids circumstances_of(const Ruleset& ruleset, const Ids& written) {
    Ids ids;
    for (const std::string& text : written) {
        const Entry* entry = ruleset.circumstances.match(text);
        entry = entry ? entry : ruleset.terrain.match(text);
        if (!entry) {
            Step::reject(Message::plain(unknown_name("circumstance", text, ruleset.circumstance_ids())));
        }
        ids.push_back(entry->id);
    }
    return ids;
}

/// "wood and under fire"
MessageList circumstance_names(const Ruleset& ruleset, const Ids& circumstances) {
    std::vector<std::string> names(circumstances.size());
    std::ranges::transform(circumstances, names.begin(),
                           [&](const std::string& id) { return ruleset.circumstance_name(id); });
    return list_of(names);
}

void break_into_rout(Step& step, Unit& unit) {
    const Formation* formation = step.arrangement(unit).formation;
    if (formation && !formation->routs_to.empty()) {
        unit = formed(step.ruleset, unit, {.formation = formation->routs_to}, tolerance_of(step.ruleset, step.battle));
        step.log(messages::formation_breaks(formation->name, unit, step.ruleset.formations.name_of(unit.formation)),
                 {unit.id});
    }
}

/// Takes the ruleset's test, and answers its total.
int take_test(Step& step, Unit& unit, const act::Roll& roll) {
    if (!step.ruleset.test) {
        Step::reject(messages::no_test(step.ruleset.name));
    }
    const TestRules& test = *step.ruleset.test;
    for (const std::string& modifier : roll.modifiers) {
        named_entry(test.modifiers, "modifier", modifier);
    }
    const std::optional<int> total = total_of(step.ruleset, unit, roll);
    MessageList faces{Join::Commas};
    for (const int face : roll.dice) {
        faces.items.push_back(message_of(face));
    }
    if (!total && !roll.dice.empty() && dice_of(step.ruleset, roll)) {
        Step::reject(messages::wrong_dice(roll.thrown.empty() ? test.dice : roll.thrown, faces));
    }
    if (!total) {
        Step::reject(dice_of(step.ruleset, roll) ? messages::needs_result_or_dice(test.name)
                                                 : messages::needs_result(test.name));
    }
    if (roll.level && *roll.level != unit.resolve.value_or(0)) {
        unit.resolve = roll.level;
    }

    const Message taken = roll.dice.empty() ? Message::plain(test.name) : messages::test_with_dice(test.name, faces);
    const TestResult* result = test.result_of(*total);
    step.log(result ? messages::test_result(unit, *total, taken, result->name)
                    : messages::test_total(unit, *total, taken),
             {unit.id});
    unit.lost_since_check = 0;
    if (result) {
        raise_event(step, unit, result->raises);
    }
    return *total;
}

} // namespace

std::optional<Refusal> reform_objection(const Unit& unit, const UnitScope& scope, const ReformRules& reform) {
    const TurnState& turn = unit.this_turn;

    const Citation ruling{Origin::Ruling, reform.citation.where};
    if (!unit.disordered) {
        return Refusal{messages::not_disordered(unit), reform.citation};
    }
    if (unit.routing) {
        return Refusal{messages::must_rally(unit), ruling};
    }
    if (unit.engaged) {
        return Refusal{messages::reform_in_combat(unit), ruling};
    }
    if (const Condition* broken = scope.broken(reform.require)) {
        return Refusal{scope.say(broken->otherwise), broken->citation};
    }
    if (turn.tried_reform) {
        return Refusal{turn.reform_completes ? messages::already_reforming(unit) : messages::reform_tried(unit),
                       ruling};
    }
    if (turn.moved) {
        return Refusal{messages::reform_after_move(unit), ruling};
    }
    if (turn.move_left <= 0) {
        return Refusal{messages::reform_without_move(unit), ruling};
    }
    return std::nullopt;
}

void disorder(Step& step, Unit& unit, const std::string& cause) {
    if (unit.this_turn.reform_completes) {
        step.log(messages::reform_undone(unit), {unit.id});
    } else if (!unit.disordered) {
        step.log(messages::now_disordered(unit), {unit.id});
    }
    unit.disordered = true;
    unit.disorder_cause = cause;
    unit.disorder_turn = step.battle.turn;
    unit.this_turn.reform_completes.reset();
}

void complete_reform(Step& step, Unit& unit) {
    const bool only_staggered = unit.loose() && !step.arrangement(unit).fault();
    unit.disordered = false;
    if (only_staggered && step.arrangement(unit).fault()) {
        unit = dressed(step.ruleset, unit, tolerance_of(step.ruleset, step.battle)).value_or(unit);
    }
    unit.disorder_cause.clear();
    unit.disorder_turn = 0;
    unit.this_turn.reform_completes.reset();
    step.log(messages::reformed(unit), {unit.id});
}

void raise_event(Step& step, Unit& unit, const Event& event, const Ids& with) {
    const UnitScope scope = step.scope(unit, with);
    step.log(with.empty() ? messages::event(unit, event.name)
                          : messages::event_with(unit, event.name, circumstance_names(step.ruleset, with)),
             {unit.id});
    if (const Message reminder = scope.say(event.reminder); !reminder.empty()) {
        step.log(reminder, {unit.id});
    }
    if (event.disorders.holds(scope)) {
        if (event.next_turn) {
            unit.this_turn.disorder_next_turn = event.id;
            step.log(messages::disordered_next_turn(unit), {unit.id});
        } else {
            disorder(step, unit, event.id);
        }
    }
    if (event.routing) {
        unit.this_turn.rallied = unit.this_turn.rallied || !*event.routing;
        unit.routing = *event.routing;
        if (unit.routing) {
            break_into_rout(step, unit);
        }
    }
    unit.engaged = event.engaged.value_or(unit.engaged);
    raise_event(step, unit, event.raises);
}

void raise_event(Step& step, Unit& unit, std::string_view event) {
    if (const Event* found = step.ruleset.events.find(event)) {
        raise_event(step, unit, *found);
    }
}

void perform(Step& step, const act::RaiseEvent& action) {
    const Event& event = named_entry(step.ruleset.events, "event", action.event);
    const Ids with = circumstances_of(step.ruleset, action.with);
    if (const Character* character = step.battle.character(action.id)) {
        step.log(messages::character_unaffected(*character), {character->id});
        return;
    }
    Unit& unit = step.unit(action.id);
    const UnitScope scope = step.scope(unit, with);
    if (const Condition* broken = scope.broken(event.allow)) {
        step.forbid(scope.say(broken->otherwise), broken->citation);
    }
    raise_event(step, unit, event, with);
}

void perform(Step& step, const act::Test& action) {
    take_test(step, step.unit(action.id), action.roll);
}

void perform(Step& step, const act::Reform& action) {
    Unit& unit = step.unit(action.id);
    if (!step.ruleset.reform) {
        Step::reject(messages::no_reforming(step.ruleset.name));
    }
    const ReformRules& reform = *step.ruleset.reform;
    const Ids with = circumstances_of(step.ruleset, action.with);
    const UnitScope scope = step.scope(unit, with);
    if (const auto objection = reform_objection(unit, scope, reform)) {
        step.forbid(objection->message, objection->citation);
    }
    const auto way = std::ranges::find_if(reform.ways, [&](const ReformWay& each) { return each.when.holds(scope); });

    TurnState& turn = unit.this_turn;
    turn.tried_reform = true;
    if (reform.pass) {
        if (take_test(step, unit, action.roll) < *reform.pass) {
            step.log(messages::reform_fails(unit, *reform.pass), {unit.id});
            return;
        }
    }
    turn.reformed = true;
    if (way != reform.ways.end()) {
        turn.move_left = std::min(turn.move_left, way->move_left);
        step.log(with.empty() ? messages::reform_takes(unit, way->name)
                              : messages::reform_with_takes(unit, circumstance_names(step.ruleset, with), way->name),
                 {unit.id});
    }
    if (way == reform.ways.end() || way->completes == Moment::AtOnce) {
        complete_reform(step, unit);
    } else {
        turn.reform_completes = way->completes;
    }
}

} // namespace sandtable::rules
