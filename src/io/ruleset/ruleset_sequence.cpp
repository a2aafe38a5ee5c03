// The sections of a ruleset file on phases and the end of the battle.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

/// A list of ids or, by id, an expression that says whom it concerns. A test or a choice may have `{"when", "why"}`
/// instead.
ConditionalIds read_conditional_ids(Terms& terms, const Field& field, std::string_view collection) {
    ConditionalIds all;
    if (field && field.json().as<Json::Array>()) {
        for (std::string& id : terms.references(field, collection)) {
            all.push_back({std::move(id)});
        }
        return all;
    }
    for (const auto& [written, value] : field.members()) {
        ConditionalId each{only_match(written, terms.ids(collection))};
        if (!has(terms.ids(collection), each.id) && !terms.is_unreadable(collection)) {
            value.fail(unknown_name(entry_word(collection), each.id, terms.ids(collection)));
        }
        if (collection != "orders" && value && value.json().as<Json::Object>()) {
            value.object([&](Fields& keys) {
                each.when = terms.expression(keys["when"], 1);
                each.why = keys["why"].text();
            });
        } else {
            each.when = terms.expression(value);
        }
        all.push_back(std::move(each));
    }
    return all;
}

void read_phase(Terms& terms, Fields& keys, Phase& phase, const Ruleset& ruleset) {
    phase.once = keys["once"].boolean();
    phase.sides = ruleset.turns == Turns::Alternate && !phase.once ? Actors::Active : Actors::Together;
    keys.set("sides", phase.sides, &Field::choice<Actors>);
    if (ruleset.turns == Turns::Together && phase.sides >= Actors::Active) {
        keys["sides"].fail(R"(no side is the active one unless the ruleset has "turns": "alternate")");
    } else if (phase.once && phase.sides >= Actors::Active) {
        keys["sides"].fail(R"(no side is the active one in a phase that is played "once")");
    }
    phase.allows = read_allows(terms, keys["allows"]);
    phase.allows_more = !phase.allows.empty();
    phase.owes = read_conditional_ids(terms, keys["owes"], "tests");
    phase.asks = read_conditional_ids(terms, keys["asks"], "choices");
    phase.carries_out = read_conditional_ids(terms, keys["carries_out"], "orders");
    phase.open_to = terms.expression(keys["open_to"], phase.allows.empty() && !phase.carries_out.empty() ? 0 : 1);
    for (const auto& [id, when, why] : phase.carries_out) {
        if (const Order* order = ruleset.orders.find(id)) {
            allow_too(phase.allows, *order);
        }
    }
    phase.needs_order = terms.expression(keys["needs_order"]);
    if (phase.needs_order.constant() != 0) {
        allow_too(phase.allows, Activity::Order);
    }
    phase.effects = read_effects(terms, keys["effects"], phase.citation);
    phase.afterwards = read_effects(terms, keys["afterwards"], phase.citation);
    if (const Field reveals = keys["reveals_orders"]; reveals && reveals.json().as<Json::Array>()) {
        phase.reveals = terms.references(reveals, "orders");
    } else if (reveals.boolean()) {
        phase.reveals = terms.ids("orders");
    }
    phase.draws = terms.reference(keys["draws"], "decks");
    phase.one_at_a_time = keys["one_at_a_time"].boolean() || keys["draws"];
    phase.strict = keys["strict"] ? keys["strict"].boolean() : static_cast<bool>(keys["draws"]);
    if (phase.strict && !phase.one_at_a_time) {
        keys["strict"].fail(R"(this is about who acts next, so it needs "one_at_a_time" or "draws")");
    }
    phase.again = terms.expression(keys["again"]);
    phase.ends_movement = keys["ends_movement"].boolean();
}

} // namespace

void read_sequence(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.turns = keys["turns"].choice<Turns>();
    ruleset.phases = Terms::catalogue<Phase>(
        keys["phases"], {}, [&](Fields& own, Phase& phase) { read_phase(terms, own, phase, ruleset); });
    const auto& phases = ruleset.phases;
    const auto closing =
        std::find_if(std::ranges::find(phases, false, &Phase::once), phases.end(), std::mem_fn(&Phase::once));
    if (!std::all_of(closing, phases.end(), std::mem_fn(&Phase::once))) {
        keys["phases"].fail("the phase \"" + closing->id +
                            R"(" is played "once", so it must come before or after all that are not)");
    }
    section(keys["victory"], ruleset.victory, [&](Fields& own, VictoryRules& victory) {
        victory.ends = terms.expression(own.need("ends"));
        victory.score = terms.expression(own.need("score"));
    });
}

} // namespace sandtable::io
