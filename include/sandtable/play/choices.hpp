#pragma once

#include "sandtable/play/decisions.hpp"
#include "sandtable/rules/dice_tests.hpp"

// The legal answers to a decision, and why the others are not legal. Ask about orders with the view of the unit's side.
namespace sandtable::play {

/// A target or a formation, by its id.
struct Choice {
    std::string id;
    std::optional<double> distance; ///< To a target.
    Message why_not;                ///< Empty if it may be chosen.

    [[nodiscard]] bool legal() const { return why_not.empty(); }
};
using Choices = std::vector<Choice>;

/// What a player says together with an order.
enum class OrderDetail { None, Distance, Degrees, Formation, Target };
constexpr auto spellings(OrderDetail /*unused*/) {
    return words("", "distance", "degrees", "formation", "target");
}
[[nodiscard]] OrderDetail detail_of(const Order& order);

/// One of the orders that players give, as it stands for a unit.
struct OrderChoice {
    const Order* order = nullptr;
    Choices choices; ///< Its targets or formations, if it takes one.
    Message why_not; ///< Empty if the unit may have it, with at least one of those.

    [[nodiscard]] bool legal() const { return why_not.empty(); }
    /// The order as it would be given with a target or formation.
    [[nodiscard]] HeldOrder with(const std::string& choice = {}) const;
};

/// The units that may be given an order now, whether or not they must be.
[[nodiscard]] std::vector<std::size_t> units_to_order(const Position& position);
/// With `add`, the order would follow those that the unit holds.
[[nodiscard]] OrderChoice order_choice(const Position& position, std::size_t unit, const Order& order,
                                       bool add = false);
[[nodiscard]] std::vector<OrderChoice> order_choices(const Position& position, std::size_t unit, bool add = false);

/// The pieces on the table that are enemies or friends of the subject, or with TestTarget::None all of them. Units come
/// before characters, and the nearest first.
[[nodiscard]] Choices pieces_around(const Position& position, Subject subject, TestTarget kind);
/// The same pieces, as targets of a test.
[[nodiscard]] Choices test_targets(const Position& position, Subject taker, const Test& test);

/// Whether anything that the event leads to could concern another piece.
[[nodiscard]] bool may_have_target(const Ruleset& ruleset, const Event& event);

/// An owed test, ready for its dice.
struct TestCard {
    act::Test test; ///< With no roll.
    rules::TestSheet sheet;
    Message why_not_rolled; ///< Empty if Sandtable can roll it. Otherwise only its total or outcome will do.
};
/// It is aimed as it is owed, unless another target is given.
[[nodiscard]] TestCard test_card(const Position& position, const rules::Owed& owed, const std::string& target = {});

/// "The rules lack the range (infantry)." Empty if there are no blanks.
[[nodiscard]] Message lacking(const Blanks& blanks);

} // namespace sandtable::play
