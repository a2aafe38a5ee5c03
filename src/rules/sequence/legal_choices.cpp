#include "sandtable/rules/legal_choices.hpp"

#include "phases.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::rules {

std::optional<Refusal> why_no_orders(const Position& position, std::size_t unit) {
    return why_not_order(position, unit, {});
}

std::optional<Refusal> why_not_order(const Position& position, std::size_t unit, const HeldOrder& order, bool add) {
    const Action action{act::GiveOrder{{position.battle().units[unit]->id}, order, add}};
    const Outcome outcome = apply(position.ruleset(), position.battle(), action, &position.report());
    const auto* refusal = std::get_if<Refusal>(&outcome);
    return refusal ? std::optional(*refusal) : std::nullopt;
}

bool takes_target(const Order& order) {
    return order.does == OrderKind::Charge;
}

Ids targets_of(const Position& position, Subject taker, const Test& test) {
    const World world(position.ruleset(), position.battle(), position.report());
    Ids ids;
    for (const Subject target :
         targets_for(world.scope(taker), test.target, test.allow, position.battle().units.size())) {
        ids.push_back(position.battle().id_of(target));
    }
    return ids;
}

std::vector<Budget> budgets_of(const Position& /*position*/, std::string_view /*side*/) {
    return {};
}

} // namespace sandtable::rules
