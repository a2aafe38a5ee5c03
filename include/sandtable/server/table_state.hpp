#pragma once

#include "sandtable/play/automatic.hpp"

#include <set>

namespace sandtable::server {

/// What the people round a table have said that is no part of the battle. Each set holds the ids of sides, and an
/// empty one for the umpire.
struct TableState {
    using Seats = std::set<std::string>;
    /// A turn, and how many lines of its log a seat could read.
    using LogPlace = std::pair<int, std::size_t>;

    Seats joined; ///< A phone has used its code.
    Seats ready;
    Seats rolled_for; ///< The umpire's wish covers everyone's dice.
    Seats rolled_in_phase_for;
    Seats asking_undo;
    /// The sides that have agreed to the moves that are owed, with the distances that they gave, by unit.
    std::map<std::string, std::map<std::string, double>> moves;
    std::map<std::string, LogPlace> answered_at; ///< Each seat is shown the results that have come since.
    std::optional<bool> umpire_leads;            ///< Unset until somebody says.
    bool asks_before_moves = false;
    play::InHand in_hand;

    bool operator==(const TableState&) const = default;

    /// Whether it is for an umpire to end each phase. Otherwise it ends when the sides are ready.
    [[nodiscard]] bool has_umpire() const { return umpire_leads.value_or(joined.contains({})); }
    /// Without what other sides have said, unless that was meant for this one.
    [[nodiscard]] TableState known_to(const std::string& side) const;
    /// How much these people want done unasked.
    [[nodiscard]] play::Automation automation(const Battle& battle, play::Seed seed) const;
    /// What the sides have now done enough for, with all that follows. Empty if the battle waits for somebody.
    [[nodiscard]] Actions actions_due(const play::Position& real, play::Seed seed) const;
};

/// Ends the phase, letting any unit that has no order go without.
[[nodiscard]] Actions going_on_as_ordered(const play::Position& real);

} // namespace sandtable::server
