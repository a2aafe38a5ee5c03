#include "events.hpp"
#include "effects.hpp"
#include "rules/contact/fights.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {
namespace {

/// The circumstances of an event, with those added that the table supplies.
Ids with_the_table(Step& step, Subject unit, const Event& event, Ids with, bool turn_ends) {
    if (!event.from_table) {
        return with;
    }
    for (const std::string& id : event.circumstances) {
        const Circumstance* circumstance = turn_ends ? step.ruleset.circumstances.find(id) : nullptr;
        if (!has(with, id) && (has(step.battle.units[unit.index]->this_turn.crossed, id) ||
                               (circumstance && circumstance->at_turn_end.holds(step.scope(unit))))) {
            with.push_back(id);
        }
    }
    return with;
}

void log_event(Step& step, Subject subject, const Event& event, const Ids& with, std::optional<Subject> target = {}) {
    if (event.quiet) {
        return;
    }
    const std::string& name = step.battle.name_of(subject);
    const Argument::Value what =
        target ? Argument::Value(messages::event_on(event.name, step.battle.name_of(*target))) : event.name;
    step.log(with.empty() ? messages::event(name, what)
                          : messages::event_with(name, what, circumstance_names(step.ruleset, with)),
             {step.battle.id_of(subject)});
}

/// A charge at an enemy that the unit touches without fighting has no ground to cover.
void reach_target_at_hand(Step& step, Subject unit, Subject target) {
    const Unit& charger = *step.battle.units[unit.index];
    std::vector<Subject> touched = step.world().enemies_touching(charger.side, step.arrangement(charger).footprint);
    if (std::erase(touched, target) > 0 && !is_engaged(step.ruleset, charger)) {
        charge_home(step, unit, touched);
    }
}

void undergo(Step& step, Subject subject, const Event& event, Occasion occasion) {
    if ((event.from_table || event.is_charge) && step.in_battle()) {
        occasion.with = with_the_table(step, subject, event, occasion.with, false);
        step.battle.units[subject.index].edit().this_turn.under_way[event.id] = occasion.with;
    }
    if (const auto target = event.is_charge && step.in_battle()
                                ? step.scope(subject, occasion).related(Relation::Target).subject()
                                : std::nullopt) {
        occasion.target = target;
        step.battle.units[subject.index].edit().this_turn.charges = step.battle.id_of(*target);
    }
    log_event(step, subject, event, occasion.with, event.is_charge ? occasion.target : std::nullopt);
    step.note_use(event, subject);
    take_effects(step, event.effects, {subject, occasion, event.id});
    if (event.is_charge && occasion.target && step.battle.stage) {
        reach_target_at_hand(step, subject, *occasion.target);
    }
}

} // namespace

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

MessageList circumstance_names(const Ruleset& ruleset, const Ids& circumstances) {
    std::vector<std::string> names(circumstances.size());
    std::ranges::transform(circumstances, names.begin(),
                           [&](const std::string& id) { return ruleset.circumstance_name(id); });
    return list_of(names);
}

void raise_event(Step& step, Subject subject, std::string_view id, const Occasion& occasion) {
    const Event* event = step.ruleset.events.find(id);
    if (!event || event->of != subject.holder || step.is_destroyed(subject)) {
        return;
    }
    const std::vector<Subject> opponents = event->mutual ? engage(step, subject) : std::vector<Subject>();
    undergo(step, subject, *event, occasion);
    for (const Subject opponent : opponents) {
        undergo(step, opponent, *event, {.target = subject});
    }
}

void add_circumstances(Step& step, Subject unit, const Event& event, const Ids& more) {
    const Ids before = step.battle.units[unit.index]->this_turn.under_way.at(event.id);
    Ids with = before;
    std::ranges::copy_if(more, std::back_inserter(with), [&](const std::string& id) { return !has(before, id); });
    if (with == before) {
        return;
    }
    step.battle.units[unit.index].edit().this_turn.under_way[event.id] = with;
    log_event(step, unit, event, with);
    for (const Effect& effect : event.effects) {
        if (!effect.when.holds(step.scope(unit, {before}))) {
            take_effect(step, effect, {unit, {with}, event.id});
        }
    }
}

void follow_events(Step& step, Subject unit, bool turn_ends) {
    for (const auto& [id, with] : std::map(step.battle.units[unit.index]->this_turn.under_way)) {
        if (const Event* event = step.ruleset.events.find(id)) {
            add_circumstances(step, unit, *event, with_the_table(step, unit, *event, with, turn_ends));
        }
    }
}

void charge_home(Step& step, Subject unit, const std::vector<Subject>& touched_before) {
    const Unit& charger = *step.battle.units[unit.index];
    const TurnState turn = charger.this_turn;
    if (turn.under_way.empty() || (!step.battle.stage && turn.charges.empty())) {
        return;
    }
    const std::vector<Subject> touched =
        step.world().enemies_touching(charger.side, step.arrangement(charger).footprint);
    for (const auto& [id, with] : turn.under_way) {
        const Event* event = step.ruleset.events.find(id);
        for (const Subject enemy : touched) {
            if (event && std::ranges::count(touched_before, enemy) == 0) {
                take_effects(step, event->contact, {unit, {with, enemy}, id});
            }
        }
    }
}

} // namespace sandtable::rules
