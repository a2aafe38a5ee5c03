// The sections of a ruleset file on orders, phases and the end of the battle.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

Ids read_allows(Terms& terms, const Field& field) {
    Ids known = all_spellings<Activity>();
    for (const char* collection : {"events", "tests"}) {
        std::ranges::copy(terms.ids(collection), std::back_inserter(known));
    }
    Ids allowed;
    for (const Field& item : field.items(most_entries)) {
        allowed.push_back(terms.one_of(item, "action, event or test", known, {"events", "tests"}));
    }
    return allowed;
}

void allow_too(Ids& allows, Activity activity) {
    if (!has(allows, spelling(activity))) {
        allows.emplace_back(spelling(activity));
    }
}

/// Allows all that it takes to carry out an order.
void allow_too(Ids& allows, const Order& order) {
    using enum OrderKind;
    if (order.does == Form || order.does == OpenOrClose || order.does == AboutFace || !order.gun.empty()) {
        allow_too(allows, Activity::Form);
    }
    if (order.does == Reform) {
        allow_too(allows, Activity::Reform);
    } else if ((order.does != Nothing && order.does != Form && order.does != OpenOrClose) || order.wheel) {
        allow_too(allows, Activity::Move);
    }
}

void read_order(Terms& terms, Fields& keys, Order& order) {
    order.allow = terms.conditions(keys["allow"], order.citation);
    order.allows = read_allows(terms, keys["allows"]);
    order.effects = read_effects(terms, keys["effects"], order.citation);
    order.counter = keys["counter"].text();
    order.standing = keys["standing"].boolean();
    order.does = keys["does"].choice<OrderKind>();
    order.gun = terms.reference(keys["gun"], "gun_states");
    order.slant = terms.expression(keys["slant"]);
    if (const Field wheel = keys["wheel"]) {
        order.wheel = terms.expression(wheel);
    }
    order.alone = keys["alone"].boolean();
    order.with_any = keys["with_any"].boolean();
    order.aimed = keys["aimed"].boolean() || order.does == OrderKind::Charge;
    order.forced = keys["forced"].boolean();
    allow_too(order.allows, order);
}

/// A list of ids or, by id, an expression that says whom it concerns. A test may have `{"when", "why"}` instead.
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
        if (collection == "tests" && value && value.json().as<Json::Object>()) {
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
    phase.sides = ruleset.turns == Turns::Alternate ? Actors::Active : Actors::Together;
    keys.set("sides", phase.sides, &Field::choice<Actors>);
    if (ruleset.turns == Turns::Together && phase.sides >= Actors::Active) {
        keys["sides"].fail(R"(no side is the active one unless the ruleset has "turns": "alternate")");
    }
    phase.allows = read_allows(terms, keys["allows"]);
    phase.allows_more = !phase.allows.empty();
    phase.owes = read_conditional_ids(terms, keys["owes"], "tests");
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
    phase.one_at_a_time = keys["one_at_a_time"].boolean();
    phase.ends_movement = keys["ends_movement"].boolean();
}

} // namespace

void read_sequence(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["actions"].object([&](Fields& actions) {
        for (const std::string_view activity : spellings(Activity{})) {
            actions[activity].object([&](Fields& own) {
                const Citation citation = Terms::citation(own);
                ruleset.activities[*spelled<Activity>(activity)] = {citation, terms.conditions(own["allow"], citation),
                                                                    read_effects(terms, own["effects"], citation)};
            });
        }
    });
    ruleset.orders =
        Terms::catalogue<Order>(keys["orders"], {}, [&](Fields& own, Order& order) { read_order(terms, own, order); });
    ruleset.budgets = Terms::catalogue<BudgetRule>(keys["budgets"], {}, [&](Fields& own, BudgetRule& budget) {
        own.set("of", budget.of, &Field::choice<Holder>);
        budget.when = terms.expression(own["when"], 1);
        budget.left = terms.expression(own.need("left"));
    });
    ruleset.turns = keys["turns"].choice<Turns>();
    ruleset.phases = Terms::catalogue<Phase>(
        keys["phases"], {}, [&](Fields& own, Phase& phase) { read_phase(terms, own, phase, ruleset); });
    section(keys["victory"], ruleset.victory, [&](Fields& own, VictoryRules& victory) {
        victory.ends = terms.expression(own.need("ends"));
        victory.score = terms.expression(own.need("score"));
    });
}

} // namespace sandtable::io
