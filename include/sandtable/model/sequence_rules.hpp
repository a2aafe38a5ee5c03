#pragma once

#include "sandtable/model/effects.hpp"

// The phases of a turn, and the end of a battle.
namespace sandtable {

struct ChoiceOption : Entry {
    expr::Expression when{1};
    TestTarget target = TestTarget::None; ///< If it takes one, it is offered once for each unit that `when` admits.
    std::string test;                     ///< Is owed if it is chosen. Its conditions must hold too.
    Effects effects;
};

/// Something that a rule leaves to a player.
struct ChoiceRule : Entry {
    Holder of = Holder::Unit;
    bool optional = false; ///< He may pass, and the phase may end without an answer.
    bool repeats = false;  ///< It is put again after each answer, until no option is left.
    Catalogue<ChoiceOption> options;
};

/// One kind of card in a deck, or of counter in a bag.
struct DeckCard : Entry {
    Holder of = Holder::Battle; ///< Each unit, character or side has its own, unless this is the battle.
    expr::Expression when{1};
    expr::Expression count{1};            ///< In the full deck.
    std::optional<expr::Expression> left; ///< If set, how many there are now, whatever has been drawn.
    Effects effects;
};

struct Deck : Entry {
    static constexpr std::string_view when_empty = "when-empty";
    static constexpr std::string_view never = "never";

    Catalogue<DeckCard> cards;
    std::string refills; ///< One of those two, or else as a state lapses.
};

enum class Turns { Together, Alternate };
constexpr auto spellings(Turns /*unused*/) {
    return words("together", "alternate");
}

/// Who acts in a phase. The active side is the one whose turn it is, where turns alternate.
enum class Actors { Together, InTurn, Active, Other };
constexpr auto spellings(Actors /*unused*/) {
    return words("together", "in-turn", "active", "other");
}

/// A test, a choice or an order that a phase calls for.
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
    ConditionalIds asks;
    ConditionalIds carries_out;
    expr::Expression needs_order;
    Effects effects;            ///< As it begins.
    Effects afterwards;         ///< When none of the tests that it `owes` is left.
    Ids reveals;                ///< Orders.
    bool one_at_a_time = false; ///< Each unit does all its part, and reveals its orders, before the next.
    std::string draws;          ///< The deck that says who is next.
    bool strict = false;        ///< Otherwise a piece that acts out of turn is taken to be the next.
    bool once = false;          ///< It is played before or after the sides' turns, and not in each.
    expr::Expression again;     ///< Asked of each side as it ends: whether it is played once more.
    bool ends_movement = false;
};

struct VictoryRules {
    Citation citation;
    expr::Expression ends; ///< Asked of each side as a turn ends.
    expr::Expression score;
};

} // namespace sandtable
