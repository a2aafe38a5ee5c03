#pragma once

#include "sandtable/play/choices.hpp"

// Orders as a player gives them by pointing. Ask with the view of the units' side.
namespace sandtable::play {

/// The orders that take some units so much further, with a wheel if they need one: the best that they may all have or,
/// failing that, the best that they may not. The first unit is the one that is pointed with. Lengths are those of a
/// tape.
[[nodiscard]] HeldOrders orders_toward(const Position& view, const Ids& units, Vec shift, LengthUnit unit);
/// The same for an enemy. They shoot at one who is in range, and otherwise charge. Troops who are not shooters by trade
/// charge one whom they can reach.
[[nodiscard]] HeldOrders orders_against(const Position& view, const Ids& units, const std::string& enemy);

/// The enemies that a unit could shoot at as they stand, nearest first, if it is an order by which units stand and
/// shoot.
[[nodiscard]] Choices shot_targets(const Position& view, std::size_t unit, const Order& order);

/// An order with a likely wheel, or the first other formation that the unit may take.
[[nodiscard]] HeldOrder usual_form_of(const Position& view, std::size_t unit, const Order& order);
/// The degrees of the wheel after which a body faces a point, and the run from there to it.
[[nodiscard]] std::pair<double, double> wheel_and_run_to(const Box& body, Vec point);

/// The first order of a kind that needs no guns and no target, and allows no test; null if there is none.
[[nodiscard]] const Order* plain_order(const Ruleset& ruleset, OrderKind kind);

using OrdersByUnit = std::vector<std::pair<std::string, HeldOrders>>;
/// Gives each unit its orders, leaving out any that may not have them once those before it have theirs.
[[nodiscard]] Actions giving_where_legal(const Position& view, const OrdersByUnit& orders);
/// What those of the units had in the turn before.
[[nodiscard]] OrdersByUnit last_turns_orders(const Battle& battle, const Ids& units);

/// Where a unit's orders would take the middle of its front, if nothing were in the way.
struct OrderPath {
    enum class Kind { Move, Attack, Shot };

    std::string unit;
    Kind kind = Kind::Move;
    std::vector<Vec> points; ///< At least two.
};

/// Of each unit that has yet to carry its orders out.
[[nodiscard]] std::vector<OrderPath> order_paths(const Game& game, const Report& report);

} // namespace sandtable::play
