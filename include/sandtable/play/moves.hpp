#pragma once

#include "sandtable/model/progress.hpp"
#include "sandtable/rules/umpiring.hpp"

// Carrying out orders, charges and compulsory moves: the actions that take each unit as far as the rules let it go.
namespace sandtable::play {

/// What one unit, or a brigade together, is to do.
struct ProposedMove {
    Ids pieces; ///< The first is a unit.
    Message task;
    bool is_compulsory = false;
    bool has_distance = false;
    /// How far they go. Unset where that is not known: then they do nothing, and still owe it.
    std::optional<double> distance;
    Message note; ///< What stops them, or what they reach.
    Blanks blanks;
};

/// The umpire's own say in a proposed move.
struct Adjustment {
    std::optional<double> distance;
    double veer = 0; ///< Degrees to the right of the way that a compulsory move would go.
};
/// By the id of the move's first piece.
using Adjustments = std::map<std::string, Adjustment>;

struct Proposal {
    std::vector<ProposedMove> moves; ///< The same ones in the same order, whatever the adjustments.
    Actions actions;                 ///< None is refused.
};

/// For those of the owed things that are compulsory moves or orders to carry out. In a phase that goes one unit at a
/// time they are taken in the order given; otherwise those in front move first.
[[nodiscard]] Proposal propose_moves(
    const Game& game, const std::vector<rules::Owed>& owed, const Adjustments& adjustments = {},
    const Progress& progress = [](double) {});

/// The order by which a unit would charge at this point of the game; null where a charge is simply made.
[[nodiscard]] const Order* order_to_charge(const Game& game, const Unit& unit);
/// A whole charge, made now.
[[nodiscard]] Proposal propose_charge(const Game& game, const std::string& unit, const std::string& target,
                                      std::optional<double> distance = {});
/// What that charge would come to if no phase or order held it back, and nobody else moved.
[[nodiscard]] Message charge_forecast(const Game& game, const std::string& unit, const std::string& target);
[[nodiscard]] bool charge_reaches(const Game& game, const std::string& unit, const std::string& target);

} // namespace sandtable::play
