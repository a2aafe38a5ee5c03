#include "rules/actions/step.hpp"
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
            Step::reject(unknown_name("circumstance", text, ruleset.circumstance_ids()));
        }
        ids.push_back(entry->id);
    }
    return ids;
}

/// " (wood and under fire)", or nothing.
std::string aside_on(const Ruleset& ruleset, const Ids& circumstances) {
    std::vector<std::string> names(circumstances.size());
    std::ranges::transform(circumstances, names.begin(),
                           [&](const std::string& id) { return ruleset.circumstance_name(id); });
    return names.empty() ? "" : " (" + listed(names) + ")";
}

void break_into_rout(Step& step, Unit& unit) {
    const Formation* formation = step.arrangement(unit).formation;
    if (formation && !formation->routs_to.empty()) {
        unit = formed(step.ruleset, unit, {.formation = formation->routs_to}, tolerance_of(step.ruleset, step.battle));
        step.say(Message::of("The ", formation->name, " of ", unit.label(), " breaks into ",
                             step.ruleset.formations.name_of(unit.formation), "."),
                 {unit.id});
    }
}

void take_test(Step& step, Unit& unit, int total, const std::vector<int>& dice) {
    if (!step.ruleset.test) {
        Step::reject(step.ruleset.name + " has no test to take");
    }
    const TestResult* result = step.ruleset.test->result_of(total);
    step.say(Message::of(unit.label(), " score ", total, " in a ", step.ruleset.test->name,
                         dice.empty() ? "" : fmt::format(" (dice {})", fmt::join(dice, ", ")),
                         result ? ": " + result->name + "." : "."),
             {unit.id});
    unit.lost_since_check = 0;
    if (result) {
        raise_event(step, unit, result->raises);
    }
}

} // namespace

std::optional<Refusal> reform_objection(const Unit& unit, const UnitScope& scope, const ReformRules& reform) {
    const TurnState& turn = unit.this_turn;
    const auto because = [&](std::string_view reason, const Citation& citation) {
        return Refusal{Message::of(unit.label(), " cannot reform: ", reason, "."), citation};
    };
    const Citation ruling{Origin::Ruling, reform.citation.where};
    if (!unit.disordered) {
        return because("they are not disordered", reform.citation);
    }
    if (unit.routing) {
        return because("they are routing, and must rally first", ruling);
    }
    if (unit.engaged) {
        return because("they are in close combat", ruling);
    }
    if (const Condition* broken = scope.broken(reform.require)) {
        return Refusal{scope.say(broken->otherwise), broken->citation};
    }
    if (turn.tried_reform) {
        return because(turn.reform_completes ? "they are already reforming" : "they have had their try this turn",
                       ruling);
    }
    if (turn.moved) {
        return because("they have already moved this turn", ruling);
    }
    if (turn.move_left <= 0) {
        return because("they have no move left this turn", ruling);
    }
    return std::nullopt;
}

void disorder(Step& step, Unit& unit, const std::string& cause) {
    if (unit.this_turn.reform_completes) {
        step.say(Message::of("That undoes the reform of ", unit.label(), "."), {unit.id});
    } else if (!unit.disordered) {
        step.say(Message::of(unit.label(), " are disordered."), {unit.id});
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
    step.say(Message::of(unit.label(), " have reformed."), {unit.id});
}

void raise_event(Step& step, Unit& unit, const Event& event, const Ids& with) {
    const UnitScope scope = step.scope(unit, with);
    step.say(Message::of(unit.label(), " ", event.name, aside_on(step.ruleset, with), "."), {unit.id});
    if (const Message reminder = scope.say(event.reminder); !reminder.empty()) {
        step.say(reminder, {unit.id});
    }
    if (event.disorders.holds(scope)) {
        if (event.next_turn) {
            unit.this_turn.disorder_next_turn = event.id;
            step.say(Message::of(unit.label(), " will be disordered from the next turn."), {unit.id});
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
        step.say(Message::of(character->label(), " is a character, and is never disordered."), {character->id});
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
    take_test(step, step.unit(action.id), action.result, action.dice);
}

void perform(Step& step, const act::Reform& action) {
    Unit& unit = step.unit(action.id);
    if (!step.ruleset.reform) {
        Step::reject(step.ruleset.name + " has no rules for reforming");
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
        if (!action.result) {
            Step::reject("reforming takes a " + step.ruleset.test->name + ": give its total as \"result\"");
        }
        take_test(step, unit, *action.result, action.dice);
        if (*action.result < *reform.pass) {
            step.say(Message::of(unit.label(), " fail to reform; it takes ", *reform.pass, " or more."), {unit.id});
            return;
        }
    }
    turn.reformed = true;
    if (way != reform.ways.end()) {
        turn.move_left = std::min(turn.move_left, way->move_left);
        step.say(Message::of(unit.label(), " reform", aside_on(step.ruleset, with), ", which takes ", way->name, "."),
                 {unit.id});
    }
    if (way == reform.ways.end() || way->completes == Moment::AtOnce) {
        complete_reform(step, unit);
    } else {
        turn.reform_completes = way->completes;
    }
}

} // namespace sandtable::rules
