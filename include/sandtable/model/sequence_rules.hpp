#pragma once

#include "sandtable/model/effects.hpp"

// The phases of a turn, and the end of a battle.
namespace sandtable {

enum class Turns { Together, Alternate };
constexpr auto spellings(Turns /*unused*/) {
    return words("together", "alternate");
}

/// Who acts in a phase. The active side is the one whose turn it is, where turns alternate.
enum class Actors { Together, InTurn, Active, Other };
constexpr auto spellings(Actors /*unused*/) {
    return words("together", "in-turn", "active", "other");
}

/// A test or an order that a phase calls for.
struct ConditionalId {
    std::string id;
    expr::Expression when{1}; ///< Whom it concerns.
    std::string why;          ///< For the card of a test.
};
using ConditionalIds = std::vector<ConditionalId>;

struct Phase : Entry {
    Actors sides = Actors::Together;
    Ids allows;                  ///< Activities, events and tests.
    bool allows_more = false;    ///< Than what is owed in it.
    expr::Expression open_to{1}; ///< Who may move with no order that is carried out here.
    ConditionalIds owes;
    ConditionalIds carries_out;
    expr::Expression needs_order;
    Effects effects;            ///< As it begins.
    Effects afterwards;         ///< When none of the tests that it `owes` is left.
    Ids reveals;                ///< Orders.
    bool one_at_a_time = false; ///< Each unit does all its part, and reveals its orders, before the next.
    bool ends_movement = false;
};

struct VictoryRules {
    Citation citation;
    expr::Expression ends; ///< Asked of each side as a turn ends.
    expr::Expression score;
};

} // namespace sandtable
