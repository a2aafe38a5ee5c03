#pragma once

#include "sandtable/model/effects.hpp"

// What happens to a piece without dice.
namespace sandtable {

struct Event : Entry {
    Holder of = Holder::Unit;
    Ids circumstances;       ///< Those that matter to it, for a dialog to offer.
    bool from_table = false; ///< Until the turn ends, the table adds to its circumstances.
    bool mutual = false;     ///< It happens to each enemy in contact too, and they become opponents.
    bool is_charge = false;
    expr::Expression wheel; ///< The degrees that a charge may wheel, unless an order says how far.
    bool quiet = false;     ///< Only rules raise it, and it is not logged.
    std::string aligns_by;  ///< The compulsory move by which a charge squares up to its target.
    Conditions allow;
    Effects effects;
    Effects contact;                           ///< For each enemy that a charge reaches.
    std::map<std::string, std::string> causes; ///< What it is called as a cause, by circumstance.
};

struct Circumstance : Entry {
    Ids touching;                 ///< The table shows it when an enemy of one of these types touches the unit.
    expr::Expression at_turn_end; ///< Or when this holds as the turn ends.
};

struct LossRules {
    expr::Expression when;
    std::string raises;
    Effects destroyed; ///< For a unit, just before it leaves the battle.
    Effects killed;    ///< The same for a character.
};

} // namespace sandtable
