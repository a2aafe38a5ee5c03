#include "rush.hpp"

#include "sandtable/play/choices.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/rules/legal_choices.hpp"

namespace sandtable::support {

namespace {

bool has_a_shot(const play::Position& view, Subject unit) {
    const BattleRole role = role_of(view.ruleset(), *view.battle().units[unit.index]);
    return (role == BattleRole::Shooters || role == BattleRole::Artillery) &&
           std::ranges::any_of(view.ruleset().tests, [&](const Test& test) {
               return test.target == TestTarget::Enemy &&
                      std::ranges::any_of(play::test_targets(view, unit, test), &play::Choice::legal);
           });
}

HeldOrders rush_orders(const play::Position& view, Subject unit) {
    constexpr double furthest_charge = 600;
    const Battle& battle = view.battle();
    const std::string& id = battle.id_of(unit);
    const play::Choices enemies = play::pieces_around(view, unit, TestTarget::Enemy);
    if (enemies.empty() || !battle.unit(enemies.front().id)) {
        return {};
    }
    if (has_a_shot(view, unit)) {
        return {};
    }
    const Order* charge = play::order_to_charge(view.game(), *battle.units[unit.index]);
    for (const play::Choice& enemy : enemies) {
        if (charge && battle.unit(enemy.id) && enemy.distance < furthest_charge &&
            !rules::why_not_order(view, unit.index, {charge->id, enemy.id}) &&
            play::charge_reaches(view.game(), id, enemy.id)) {
            return {{charge->id, enemy.id}};
        }
    }
    const Vec there = view.layout().units[*battle.unit_index(enemies.front().id)].body().centre;
    return play::orders_toward(view, {id}, there - view.layout().units[unit.index].at->position,
                               LengthUnit::Millimetre);
}

class PlainRush final : public play::Player {
public:
    [[nodiscard]] play::Answer answer(const play::Position& view, const play::Decision& decision, play::Dice& /*dice*/,
                                      const play::Manner& /*manner*/) const override {
        play::Answer answer;
        for (const rules::Owed& owed :
             decision.kind == play::Decision::Kind::Orders ? decision.owed : std::vector<rules::Owed>()) {
            const play::OrdersByUnit own{{view.battle().id_of(owed.subject), rush_orders(view, owed.subject)}};
            if (!own.front().second.empty() && !play::giving_where_legal(view, own).empty()) {
                answer.orders.push_back(own.front());
            }
        }
        return answer;
    }
};

} // namespace

const play::Player& plain_rush() {
    static const PlainRush player;
    return player;
}

} // namespace sandtable::support
