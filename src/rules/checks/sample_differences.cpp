// What a change of ruleset does to the odds of troops that are in no battle.
#include "sandtable/model/messages/comparison.hpp"
#include "statements.hpp"

#include <span>

namespace sandtable::rules {
namespace {

/// One unit of each troop type that both rulesets have, and then one of each race.
std::vector<Unit> shared_samples(const Ruleset& before, const Ruleset& after) {
    constexpr std::size_t most_samples = 60;
    std::vector<Unit> all;
    for (const TroopType& type : after.types) {
        if (Unit unit = sample_troops(after, type); before.types.find(type.id)) {
            unit.race = before.races.find(unit.race) ? unit.race : std::string();
            all.push_back(std::move(unit));
        }
    }
    const auto racial = std::ranges::find_if(all, [](const Unit& unit) { return !unit.race.empty(); });
    const std::optional<Unit> model = racial == all.end() ? std::nullopt : std::optional(*racial);
    for (const Race& race : after.races) {
        if (model && race.id != model->race && before.races.find(race.id)) {
            Unit& unit = all.emplace_back(*model);
            unit.race = race.id;
            unit.name = messages::sample_of_race(race.name, after.types.name_of(unit.type)).text(after.unit);
        }
    }
    all.resize(std::min(all.size(), most_samples));
    return all;
}

/// Those for whom a test changes in the same way.
struct SameChange {
    Statement before;
    Statement after;
    MessageList takers{Join::And};
};

void try_sample(std::vector<SameChange>& changes, const Ruleset& before, const Ruleset& after, const Test& test,
                const Encounter& encounter, bool is_other_target) {
    const Statement forbidden{.value = messages::outcome_forbidden()};
    const Ids& weapons = encounter.taker.weapons;
    if (!weapons.empty() && !before.weapons.find(weapons.front())) {
        return;
    }
    const Statement old = encounter_statement(before, *before.tests.find(test.id), encounter).value_or(forbidden);
    const Statement now = encounter_statement(after, test, encounter).value_or(forbidden);
    if (old.substance == now.substance) {
        return;
    }
    auto same = std::ranges::find_if(changes, [&](const SameChange& each) {
        return each.before.substance == old.substance && each.after.substance == now.substance;
    });
    if (same == changes.end()) {
        same = changes.insert(same, {old, now});
    } else if (is_other_target) {
        return;
    }
    const std::string& name = encounter.taker.name;
    same->takers.items.push_back(weapons.empty()
                                     ? Message::plain(name)
                                     : messages::sample_with_weapon(name, after.weapons.name_of(weapons.front())));
}

} // namespace

std::vector<Message> sample_differences(const Ruleset& before, const Ruleset& after) {
    const std::vector<Unit> samples = shared_samples(before, after);
    std::vector<Message> sentences;
    for (const Test& test : after.tests) {
        if (samples.empty() || !before.tests.find(test.id)) {
            continue;
        }
        std::vector<SameChange> changes;
        for (const Unit& taker : std::span(samples).first(test.of == Holder::Unit ? samples.size() : 1)) {
            try_sample(changes, before, after, test, usual_encounter(after, test, taker, samples.front(), true), false);
        }
        for (const Unit& target : std::span(samples).subspan(test.target == TestTarget::None ? samples.size() : 1)) {
            try_sample(changes, before, after, test, usual_encounter(after, test, samples.front(), target, true), true);
        }
        for (const SameChange& each : changes) {
            const Message takers =
                test.of == Holder::Unit ? message_of(each.takers) : messages::sample_taker(spelling(test.of));
            sentences.push_back(messages::outcome_changes(takers, messages::test_topic(test.name), each.after.value,
                                                          each.before.value));
        }
    }
    return sentences;
}

} // namespace sandtable::rules
