#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/position.hpp"

// What a player may choose now. `apply` judges by the same rules, so it accepts whatever these allow. Ask them of a
// side's view, and the answers give nothing away.
namespace sandtable::rules {

/// Why the unit may be given no order at all now.
[[nodiscard]] std::optional<Refusal> why_no_orders(const Position& position, std::size_t unit);

/// Why the unit may not have this order now, in place of those that it holds or, with `add`, after them.
[[nodiscard]] std::optional<Refusal> why_not_order(const Position& position, std::size_t unit, const HeldOrder& order,
                                                   bool add = false);

/// Whether the order is given with an enemy unit as its target.
[[nodiscard]] bool takes_target(const Order& order);

/// Something of which giving orders uses up a limited amount, such as those on a general's card.
struct Budget {
    Subject holder;
    std::string name;
    double left = 0;
};
/// Those of a side and its pieces, in the present phase. Throws expr::Error if a rule cannot be worked out.
[[nodiscard]] std::vector<Budget> budgets_of(const Position& position, std::string_view side);

} // namespace sandtable::rules
