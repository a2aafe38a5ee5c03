#include "sandtable/play/briefing.hpp"

namespace sandtable::play {
namespace {

/// The legal ones first, and otherwise as they were.
void keep_first_targets(Choices& targets) {
    std::ranges::stable_partition(targets, &Choice::legal);
    targets.resize(std::min(targets.size(), Briefing::most_targets));
}

UnitOrders orders_for(const Position& view, std::size_t unit) {
    constexpr std::size_t most_forecasts = 3;
    UnitOrders found{view.battle().units[unit]->id, order_choices(view, unit)};
    for (OrderChoice& order : found.orders) {
        if (detail_of(*order.order) == OrderDetail::Target) {
            keep_first_targets(order.choices);
        }
        for (const Choice& target : order.choices) {
            if (order.order->does == OrderKind::Charge && target.legal() && found.forecasts.size() < most_forecasts) {
                found.forecasts[target.id] = charge_forecast(view.game(), found.unit, target.id);
            }
        }
    }
    return found;
}

/// Orders are judged as their side knows the battle, whoever asks.
void add_orders(Briefing& briefing, const Position& position, std::span<const rules::Owed> owed) {
    const std::string& side = briefing.decision.sides.front();
    const Position view = view_of(position, side);
    for (const rules::Owed& each : owed) {
        briefing.units.push_back(orders_for(view, *view.battle().unit_index(position.battle().id_of(each.subject))));
    }
    for (const rules::Budget& budget : rules::budgets_of(view, side)) {
        briefing.budgets.push_back({view.battle().id_of(budget.holder), budget.name, budget.left});
    }
}

AimedCard card_for(const Position& position, const rules::Owed& owed) {
    AimedCard card{test_card(position, owed), owed.why.empty() ? owed.message : owed.why};
    const Test& test = *position.ruleset().tests.find(owed.id);
    if (test.target != TestTarget::None && !test.each_target) {
        card.targets = test_targets(position, owed.subject, test);
        keep_first_targets(card.targets);
    }
    return card;
}

Briefing briefing_on(const Position& position, const Decision& decision) {
    const auto listed = std::span(decision.owed).first(std::min(decision.owed.size(), Briefing::most_items));
    Briefing briefing{decision, decision.owed.size() - listed.size()};
    if (decision.kind == Decision::Kind::Orders) {
        add_orders(briefing, position, listed);
    } else if (decision.kind == Decision::Kind::Tests) {
        std::ranges::transform(listed, std::back_inserter(briefing.tests),
                               [&](const rules::Owed& each) { return card_for(position, each); });
    } else if (decision.kind == Decision::Kind::Moves) {
        briefing.moves = propose_moves(position.game(), {listed.begin(), listed.end()}).moves;
    } else if (decision.kind == Decision::Kind::Choice || decision.kind == Decision::Kind::Draw) {
        std::ranges::transform(listed, std::back_inserter(briefing.picks), [&](const rules::Owed& each) {
            Pick pick{position.battle().id_of(each.subject), each, rules::alternatives_of(position, each)};
            pick.alternatives.resize(std::min(pick.alternatives.size(), Briefing::most_items));
            return pick;
        });
    } else if (decision.kind == Decision::Kind::GoOn) {
        const Reply reply = actions_for(position, decision, {}, 0);
        if (const auto* actions = std::get_if<Actions>(&reply)) {
            briefing.warnings = warnings_before(position.game(), *actions);
        } else {
            briefing.refusal = std::get<Refusal>(reply).message;
        }
    }
    return briefing;
}

} // namespace

std::vector<Briefing> briefings(const Position& position, const std::string& side) {
    const Position known = side.empty() ? position : view_of(position, side);
    std::vector<Briefing> all;
    std::ranges::transform(side.empty() ? decisions(known) : decisions_of(known, side), std::back_inserter(all),
                           [&](const Decision& decision) {
                               try {
                                   return briefing_on(known, decision);
                               } catch (const expr::Error& error) {
                                   return Briefing{stuck_on(known.ruleset(), error)};
                               }
                           });
    return all;
}

} // namespace sandtable::play
