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
/// Replaces a unit's orders with one that it has no say in.
void impose_order(Step& step, Subject unit, const Order& order, std::optional<Subject> target);
/// Leaves none of these pieces as the target of the unit's orders, charge or owed moves.
void forget_aims(Shared<Unit>& unit, const IdSet& ids);
/// The first of the unit's orders that is carried out in this phase.
[[nodiscard]] const HeldOrder* order_due(const Phase& phase, const PieceScope& unit);

} // namespace sandtable::rules
