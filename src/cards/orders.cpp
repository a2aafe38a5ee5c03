#include "sandtable/cards/orders.hpp"

#include "sandtable/model/messages/orders.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/legal_choices.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::cards {

play::OrdersByUnit usual_orders(const play::Position& view, const Ids& units, const Order& order, bool added) {
    play::OrdersByUnit orders;
    for (const std::string& id : units) {
        const std::size_t index = *view.battle().unit_index(id);
        orders.emplace_back(id, added ? view.battle().units[index]->orders : HeldOrders())
            .second.push_back(play::usual_form_of(view, index, order));
    }
    return orders;
}

play::OrdersByUnit amended_orders(const Battle& battle, const Ids& units,
                                  const std::function<void(HeldOrder&)>& change) {
    play::OrdersByUnit amended;
    for (const std::string& id : units) {
        HeldOrders orders = battle.unit(id) ? battle.unit(id)->orders : HeldOrders();
        if (!orders.empty() && (amended.empty() || orders.back().order == amended.front().second.back().order)) {
            change(orders.back());
            orders.back().reason = {};
            amended.emplace_back(id, std::move(orders));
        }
    }
    return amended;
}

std::vector<OrderOffer> offers_for_the_rest(const play::Position& view, const Battle& with_past,
                                            const std::string& side, const Ids& units, const Ids& wanted) {
    const auto has_orders = [&](const std::string& id) { return !with_past.unit(id)->orders.empty(); };
    const QString whom = std::ranges::any_of(units, has_orders) ? Cards::tr("The rest %1") : Cards::tr("All %1");
    std::vector<OrderOffer> offers;
    for (const OrderKind kind : {OrderKind::Advance, OrderKind::Nothing}) {
        if (const Order* order = play::plain_order(view.ruleset(), kind); order && !wanted.empty()) {
            offers.push_back({"rest-" + qs(side + '-' + order->id), whom.arg(qs(order->name).toLower()),
                              usual_orders(view, wanted, *order)});
        }
    }
    Ids unordered = with_past.stage ? wanted : units;
    std::erase_if(unordered, has_orders);
    if (play::OrdersByUnit last = play::last_turns_orders(with_past, unordered); !last.empty()) {
        offers.push_back({"repeat-" + qs(side), Cards::tr("As last turn"), std::move(last)});
    }
    return offers;
}

QStringList budget_lines(const play::Position& view, const std::string& side) {
    QStringList lines;
    for (const rules::Budget& budget : rules::budgets_of(view, side)) {
        lines << Cards::tr("%1, %2 left: %3")
                     .arg(isolated_name(view.battle().name_of(budget.holder)), qs(budget.name),
                          qs(format_number(budget.left)));
    }
    return lines;
}

std::vector<OrderRemark> remarks_on_orders(const play::Position& view, const std::string& unit, bool wanted,
                                           LengthUnit length_unit) {
    const std::size_t index = *view.battle().unit_index(unit);
    const HeldOrders& orders = view.battle().units[index]->orders;
    std::vector<OrderRemark> remarks{{reasons_for(orders, length_unit)}};
    const Order* order = orders.empty() ? nullptr : view.ruleset().orders.find(orders.back().order);
    if (order && order->aimed && view.battle().piece(orders.back().target)) {
        const Message forecast = play::charge_forecast(view.game(), unit, orders.back().target);
        remarks.push_back(
            {title_of(forecast.display(length_unit)), forecast.pattern() != messages::reaches_target.pattern});
    }
    const Order* advance = wanted ? play::plain_order(view.ruleset(), OrderKind::Advance) : nullptr;
    if (const auto refusal = advance ? rules::why_not_order(view, index, {advance->id}) : std::nullopt) {
        remarks.push_back({text_of(refusal->message, length_unit)});
    }
    return remarks;
}

std::vector<OrderOption> options_of_order(const play::Position& view, const std::string& unit, const HeldOrder& held,
                                          std::size_t most_targets, LengthUnit length_unit) {
    const Order& order = *view.ruleset().orders.find(held.order);
    const std::size_t index = *view.battle().unit_index(unit);
    const bool aimed = play::detail_of(order) != play::OrderDetail::Formation;
    const play::Choices choices = play::detail_of(order) == play::OrderDetail::None
                                      ? play::shot_targets(view, index, order)
                                      : play::order_choice(view, index, order).choices;
    std::vector<OrderOption> options;
    for (const play::Choice& choice : choices) {
        const bool is_held = choice.id == (aimed ? held.target : held.formation);
        if (choice.legal() && (!aimed || options.size() < most_targets || is_held)) {
            options.push_back({choice.id,
                               aimed ? isolated_name(view.battle().label_of(choice.id)) + " · " +
                                           qs(play::tape_text(choice.distance.value_or(0), length_unit))
                                     : title_of(view.ruleset().formations.name_of(choice.id)),
                               is_held});
        }
    }
    return options;
}

HeldOrders dragged_orders(const play::Position& view, const Ids& units, const std::string& under, Vec shift,
                          LengthUnit unit) {
    const Battle& battle = view.battle();
    const Character* leader = battle.character(under);
    const Piece* enemy = battle.unit(leader ? leader->leads : under);
    if (!enemy && std::ranges::any_of(view.ruleset().orders, &Order::at_characters)) {
        enemy = leader;
    }
    return enemy && enemy->side != battle.unit(units.front())->side ? play::orders_against(view, units, enemy->id)
                                                                    : play::orders_toward(view, units, shift, unit);
}

QString dragged_orders_text(const play::Position& view, const Ids& units, const HeldOrders& orders, LengthUnit unit) {
    QString text = text_of(rules::orders_phrase(view.ruleset(), view.battle(), orders), unit);
    text = units.size() > 1 ? Cards::tr("%1 units: %2").arg(units.size()).arg(text) : text;
    const Order* order = orders.empty() ? nullptr : view.ruleset().orders.find(orders.front().order);
    const bool charges =
        order && order->aimed &&
        std::holds_alternative<Applied>(rules::apply_all(view.ruleset(), view.battle(), play::giving(units, orders)));
    const Message forecast =
        charges ? play::charge_forecast(view.game(), units.front(), orders.front().target) : Message();
    return forecast.empty() ? text : text + " · " + text_of(forecast, unit);
}

QString reasons_for(const HeldOrders& orders, LengthUnit unit) {
    QStringList reasons;
    for (const HeldOrder& held : orders) {
        if (!held.reason.empty()) {
            reasons << text_of(held.reason, unit);
        }
    }
    reasons.removeDuplicates();
    return reasons.join(' ');
}

QString computers_orders_text(const Game& game, const std::string& unit, LengthUnit length_unit) {
    const Unit* own = game.battle.unit(unit);
    if (!own || own->orders.empty() || !play::is_computers(game.battle, own->side)) {
        return {};
    }
    const Message orders = rules::orders_phrase(*game.ruleset, game.battle, own->orders);
    return Cards::tr("%1: %2. %3")
        .arg(isolated_name(own->label()), text_of(orders, length_unit), reasons_for(own->orders, length_unit))
        .trimmed();
}

} // namespace sandtable::cards
