#pragma once

#include "objections.hpp"
#include "supposition.hpp"

namespace sandtable::rules {

/// Follows a unit through its orders before it has carried any out, to tell whether it could carry out one more. It
/// looks only at what the unit itself decides: its formation, its guns, its states and the share of its move that is
/// left. What lies in the way is found out when the unit moves.
class OrderForecast {
public:
    /// The scope must outlive it.
    explicit OrderForecast(const PieceScope& unit) : real_(unit), ruleset_(unit.ruleset()), unit_(*unit.unit()) {}

    /// Goes on to the end of the order, and answers why the unit could not have carried it out.
    std::optional<Refusal> follow(const Order& order, const HeldOrder& held);
    /// The unit as it will be by then. It lasts until the next call of either function.
    [[nodiscard]] PieceScope scope(Occasion occasion = {});

private:
    std::optional<Refusal> take_gun_state(const Order& order);
    std::optional<Refusal> change_formation(const Order& order, const HeldOrder& held);
    std::optional<Refusal> open_or_close(const Order& order);
    std::optional<Refusal> take_stance(const act::Form& form);
    std::optional<Refusal> spend_on_change(const Order& order);
    std::optional<Refusal> reform();
    std::optional<Refusal> move(const Order& order, const HeldOrder& held);
    std::optional<Refusal> why_immobile(const Order& order, const HeldOrder& held);

    const PieceScope& real_;
    const Ruleset& ruleset_;
    Unit unit_;
    bool stance_known_ = true; ///< An order to change formation need not say which.
    std::optional<Supposition> supposed_;
};

} // namespace sandtable::rules
