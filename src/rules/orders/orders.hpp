#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Makes a unit's orders known, which is when their effects happen. With a phase, only those that it reveals.
void reveal_orders(Step& step, Subject unit, const Phase* phase = nullptr);
/// Whether some phase of the game reveals orders, which are then secret when they are given.
[[nodiscard]] bool has_secret_orders(const Ruleset& ruleset);
/// Reveals a unit's orders as it acts: in a phase that goes unit by unit, or in free play if `what` is something that
/// orders govern.
void reveal_on_acting(Step& step, Subject subject, std::string_view what);
/// Replaces a unit's orders with one that it has no say in. An order that is aimed goes for its cause if it may.
void impose_order(Step& step, Subject unit, const Order& order, std::optional<Subject> cause);
/// Leaves none of these pieces as the target of the unit's orders, charge or owed moves.
void forget_aims(Shared<Unit>& unit, const IdSet& ids);
/// Whether the phase is the one in which the unit would carry out that order.
[[nodiscard]] bool is_due(const Phase& phase, std::string_view order, const PieceScope& unit);
/// Whether the piece is a unit that holds such an order.
[[nodiscard]] bool has_order_due(const Phase& phase, const PieceScope& piece);
/// The first such order, leaving aside a reform that has been tried or that is owed as a test.
[[nodiscard]] const HeldOrder* order_to_carry_out(const Phase& phase, const PieceScope& unit);

} // namespace sandtable::rules
