#include "sandtable/rules/legal_choices.hpp"

#include "order_verdicts.hpp"
#include "sandtable/model/messages/actions.hpp"

namespace sandtable::rules {

std::optional<Refusal> why_no_orders(const Position& position, std::size_t unit) {
    return why_not_order(position, unit, {});
}

std::optional<Refusal> why_not_order(const Position& position, std::size_t unit, const HeldOrder& order, bool add) {
    const World world(position);
    try {
        const Objections objections = judge_giving({world, {Holder::Unit, unit}, {.moving = 1}}, order, add).objections;
        return objections.empty() ? std::nullopt : std::optional(objections.front());
    } catch (const Refused& refused) {
        return refused.refusal;
    } catch (const expr::Error& error) {
        return Refusal{.message = messages::cannot_judge(explained(position.ruleset(), error)),
                       .kind = Refusal::Kind::Invalid};
    }
}

bool takes_target(const Order& order) {
    return order.aimed;
}

std::vector<Budget> budgets_of(const Position& position, std::string_view side) {
    const World world(position);
    std::vector<Budget> budgets;
    for (const BudgetRule& rule : position.ruleset().budgets) {
        for (const Subject holder : position.battle().subjects(rule.of)) {
            if (position.battle().side_of(holder) == side && rule.when.holds(world.scope(holder))) {
                budgets.push_back({holder, rule.name, rule.left(world.scope(holder))});
            }
        }
    }
    return budgets;
}

} // namespace sandtable::rules
