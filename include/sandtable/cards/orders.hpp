#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/ordering.hpp"

// What the cards for orders say and offer. Ask with the view of the units' side.
namespace sandtable::cards {

/// An order in its usual form for each of some units. If it is `added`, it follows those that each holds.
[[nodiscard]] play::OrdersByUnit usual_orders(const play::Position& view, const Ids& units, const Order& order,
                                              bool added = false);
/// The units' orders with the last one changed, for those whose last is the same as the first unit's.
[[nodiscard]] play::OrdersByUnit amended_orders(const Battle& battle, const Ids& units,
                                                const std::function<void(HeldOrder&)>& change);

/// A button that gives orders to many units at once.
struct OrderOffer {
    QString id;
    QString text;
    play::OrdersByUnit orders;
};
/// Advance and hold for those of a side's `units` that are `wanted` to have an order, and last turn's orders.
[[nodiscard]] std::vector<OrderOffer> offers_for_the_rest(const play::Position& view, const Battle& with_past,
                                                          const std::string& side, const Ids& units, const Ids& wanted);
/// What each general has left to give.
[[nodiscard]] QStringList budget_lines(const play::Position& view, const std::string& side);

struct OrderRemark {
    QString text;
    bool is_doubtful = false;
};
/// Why a unit has its orders, whether its charge would reach, and why one that is `wanted` may not advance.
[[nodiscard]] std::vector<OrderRemark> remarks_on_orders(const play::Position& view, const std::string& unit,
                                                         bool wanted, LengthUnit length_unit);

struct OrderOption {
    std::string id;
    QString text;
    bool is_held = false;
};
/// The legal targets or formations of an order, or whom it could shoot at, with only the nearest `most_targets`.
[[nodiscard]] std::vector<OrderOption> options_of_order(const play::Position& view, const std::string& unit,
                                                        const HeldOrder& held, std::size_t most_targets,
                                                        LengthUnit length_unit);

/// The orders that dragging some units comes to: by so much, and onto any piece that is `under` the pointer.
[[nodiscard]] HeldOrders dragged_orders(const play::Position& view, const Ids& units, const std::string& under,
                                        Vec shift, LengthUnit unit);
/// Those in words, with what a charge would come to.
[[nodiscard]] QString dragged_orders_text(const play::Position& view, const Ids& units, const HeldOrders& orders,
                                          LengthUnit unit);

/// Why the computer gave some orders.
[[nodiscard]] QString reasons_for(const HeldOrders& orders, LengthUnit unit);
/// The orders of one of its units, with those reasons. Empty for any other piece.
[[nodiscard]] QString computers_orders_text(const Game& game, const std::string& unit, LengthUnit length_unit);

} // namespace sandtable::cards
