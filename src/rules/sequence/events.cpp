#include "rules/actions/step.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {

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

void raise_event(Step& step, Subject subject, std::string_view id, const Occasion& occasion) {
    const Event* event = step.ruleset.events.find(id);
    if (!event || event->of != subject.holder || step.is_destroyed(subject)) {
        return;
    }
    const std::string& name = step.battle.name_of(subject);
    step.log(occasion.with.empty()
                 ? messages::event(name, event->name)
                 : messages::event_with(name, event->name, circumstance_names(step.ruleset, occasion.with)),
             {step.battle.id_of(subject)});
    take_effects(step, event->effects, {subject, occasion, event->id});
}

void perform(Step& step, const act::RaiseEvent& action) {
    const Event& event = named_entry(step.ruleset.events, "event", action.event);
    Occasion occasion{circumstances_of(step.ruleset, action.with)};
    const Subject subject = step.subject(action.id, event.of);
    if (subject.holder == Holder::Character && event.of == Holder::Unit) {
        step.log(messages::character_unaffected(step.battle.name_of(subject)), {action.id});
        return;
    }
    if (subject.holder != event.of) {
        Step::reject(messages::event_is_for(event.name, spelling(event.of), step.battle.name_of(subject)));
    }
    if (!action.target.empty()) {
        occasion.target = step.subject(action.target);
    }
    require_allowed(step, event.id, {subject});
    step.require(event.allow, step.scope(subject, occasion));
    raise_event(step, subject, event.id, occasion);
}

} // namespace sandtable::rules
