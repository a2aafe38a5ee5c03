#pragma once

#include "objections.hpp"

// Whether a unit may have an order. Giving one, asking whether one is legal, and raising the event that one stands for
// are all judged here. These throw Refused for a name that means nothing, and expr::Error for a rule that fails.
namespace sandtable::rules {

struct OrderVerdict {
    HeldOrder order; ///< As the unit would hold it, with its target found.
    Objections objections;
};

/// Whether the unit may have the order, in place of those that it holds or after them, at a time when orders are given.
/// An empty order takes back those that it holds.
[[nodiscard]] OrderVerdict judge_order(const PieceScope& unit, const HeldOrder& wanted, bool add);
/// The same, and whether this is such a time.
[[nodiscard]] OrderVerdict judge_giving(const PieceScope& unit, const HeldOrder& wanted, bool add);

} // namespace sandtable::rules
