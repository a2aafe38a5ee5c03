#pragma once

#include "sandtable/play/decisions.hpp"
#include "sandtable/play/dice.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/rules/alternatives.hpp"

// Turning answers into ordinary actions.
namespace sandtable::play {

struct TestAnswer {
    std::optional<act::Roll> roll; ///< Unset for Sandtable to roll.
    std::string target;            ///< Empty for the one that it is owed against.
};

/// A reply to a Decision. It holds only what differs from Sandtable's own proposal, so an empty one rolls the tests,
/// makes the moves as proposed, draws a card, or goes on. Orders are never proposed: a unit that is given none goes
/// without. An optional choice is passed, and any other is made only if it has a single option.
struct Answer {
    std::vector<std::pair<std::string, HeldOrders>> orders; ///< By unit, in the order in which they are given.
    std::map<std::size_t, TestAnswer> tests;                ///< By their place among what is owed.
    Adjustments moves;
    std::optional<rules::Alternative> pick; ///< For the first choice or draw that is owed, which alone is answered.
    /// For one of `free_decisions`: what the side does. Its tests are rolled, and whatever the
    /// rules refuse is left out. Its units then do no more in that phase.
    Actions actions;
    std::size_t actions_tried = 0; ///< By a computer player, in looking ahead.
};

/// Actions that the rules accept, or why there are none.
using Reply = std::variant<Actions, Refusal>;

[[nodiscard]] Reply actions_for(const Position& position, const Decision& decision, const Answer& answer, Seed seed);

/// The actions that leave some units with these orders.
[[nodiscard]] Actions giving(const Ids& units, const HeldOrders& orders);
/// The actions by which the umpire lets everyone off what they owe.
[[nodiscard]] Actions skipping(const Battle& battle, const std::vector<rules::Owed>& owed);
/// The same thing as it is owed in a later state of the battle, in which the pieces may be numbered differently. Unset
/// if it is owed no longer. `id` is that of whoever owed it.
[[nodiscard]] std::optional<rules::Owed> still_owed(const std::string& id, const rules::Owed& owed,
                                                    const Position& now);

} // namespace sandtable::play
