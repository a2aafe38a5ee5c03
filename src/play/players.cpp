#include "sandtable/play/players.hpp"

#include "draft.hpp"
#include "players/novice.hpp"
#include "players/veteran.hpp"
#include "sandtable/play/choices.hpp"

namespace sandtable::play {
namespace {

template <class T>
std::vector<T> legal_ones(std::vector<T> choices) {
    std::erase_if(choices, [](const T& each) { return !each.legal(); });
    return choices;
}

/// Gives any legal answer, each order being as likely as any other.
class RandomPlayer final : public Player {
public:
    [[nodiscard]] Answer answer(const Position& view, const Decision& decision, Dice& dice,
                                const Manner& /*manner*/) const override {
        Answer answer;
        if (decision.kind == Decision::Kind::Choice) {
            const rules::Alternatives all = rules::alternatives_of(view, decision.owed.front());
            const int passing = decision.owed.front().optional || all.empty() ? 1 : 0;
            if (const auto place = static_cast<std::size_t>(dice.roll(static_cast<int>(all.size()) + passing) - 1);
                place < all.size()) {
                answer.pick = all[place];
            }
            return answer;
        }
        Draft draft(view); // What may be ordered can depend on the orders so far.
        for (const rules::Owed& owed : decision.owed) {
            const std::string& id = view.battle().id_of(owed.subject);
            HeldOrders orders;
            do {
                const std::optional<HeldOrder> next = any_order(draft.position(), id, !orders.empty(), dice);
                if (!next || draft.add(Action{act::GiveOrder{{id}, *next, !orders.empty()}})) {
                    break;
                }
                orders.push_back(*next);
            } while (dice.roll(one_in_so_many_add) == 1);
            if (!orders.empty()) {
                answer.orders.emplace_back(id, std::move(orders));
            }
        }
        return answer;
    }

private:
    static constexpr int one_in_so_many_add = 4;
    static constexpr int most_degrees = 90;

    static std::optional<HeldOrder> any_order(const Position& view, const std::string& id, bool add, Dice& dice) {
        const std::optional<std::size_t> unit = view.battle().unit_index(id);
        const std::vector<OrderChoice> legal =
            unit ? legal_ones(order_choices(view, *unit, add)) : std::vector<OrderChoice>();
        if (legal.empty()) {
            return std::nullopt;
        }
        const OrderChoice& choice = dice.pick(legal);
        HeldOrder held = choice.with(choice.choices.empty() ? "" : dice.pick(legal_ones(choice.choices)).id);
        if (detail_of(*choice.order) == OrderDetail::Degrees) {
            const int sign = dice.roll(2) == 1 ? -1 : 1;
            held.degrees = sign * dice.roll(most_degrees);
        }
        return held;
    }
};

const std::map<std::string, const Player*, std::less<>>& named_players() {
    static const RandomPlayer random;
    static const Novice novice;
    static const Veteran veteran;
    static const std::map<std::string, const Player*, std::less<>> all{
        {"random", &random}, {"novice", &novice}, {"veteran", &veteran}};
    return all;
}

} // namespace

Ids player_names() {
    Ids names;
    std::ranges::transform(named_players(), std::back_inserter(names), [](const auto& each) { return each.first; });
    return names;
}

const Player& player_named(std::string_view name) {
    return *named_players().find(name)->second;
}

Players every_side(const Battle& battle, const Player& player) {
    Players players;
    for (const Side& side : battle.sides) {
        players[side.id] = &player;
    }
    return players;
}

} // namespace sandtable::play
