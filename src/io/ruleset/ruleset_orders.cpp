// The sections of a ruleset file on orders, and on what actions need and cost.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

void read_order(Terms& terms, Fields& keys, Order& order) {
    order.allow = terms.conditions(keys["allow"], order.citation);
    order.allows = read_allows(terms, keys["allows"]);
    order.effects = read_effects(terms, keys["effects"], order.citation);
    order.counter = keys["counter"].text();
    order.standing = keys["standing"].boolean();
    order.does = keys["does"].choice<OrderKind>();
    order.gun = terms.reference(keys["gun"], "gun_states");
    order.slant = terms.expression(keys["slant"]);
    order.pace = terms.expression(keys["pace"], 1);
    if (const double pace = order.pace.constant().value_or(1); pace <= 0 || pace > 1) {
        keys["pace"].fail(
            "this is a share of the usual pace, above 0 and at most 1; a faster order belongs in the allowance");
    }
    if (const Field wheel = keys["wheel"]) {
        order.wheel = terms.expression(wheel);
    }
    order.alone = keys["alone"].boolean();
    order.with_any = keys["with_any"].boolean();
    order.not_with = terms.references(keys["not_with"], "orders");
    order.at_characters = keys["at_characters"].boolean();
    order.aimed = keys["aimed"].boolean() || order.does == OrderKind::Charge;
    order.forced = keys["forced"].boolean();
    allow_too(order.allows, order);
}

} // namespace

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

void read_orders(Terms& terms, Fields& keys, Ruleset& ruleset) {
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
        own.set("of", budget.of, Terms::piece_or_side);
        budget.when = terms.expression(own["when"], 1);
        budget.left = terms.expression(own.need("left"));
    });
}

} // namespace sandtable::io
