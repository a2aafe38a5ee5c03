#pragma once

#include "sandtable/model/attributes.hpp"

// What follows from an event, a test, an order, a card, a choice or a phase.
namespace sandtable {

namespace effect {

/// With neither a number nor a choice, the state goes back to its default.
struct Set {
    std::string state;
    std::optional<expr::Expression> number;
    std::string choice;
    bool next_turn = false;
};
struct Add {
    std::string state;
    expr::Expression amount;
};
struct Lose {
    expr::Expression bases;
    bool crew = false; ///< A battery loses crew stands, and not guns.
};

enum class Way { Back, Ahead, Left, Right, Away, Toward };
constexpr auto spellings(Way /*unused*/) {
    return words("back", "ahead", "left", "right", "away", "toward");
}

struct Move {
    std::string because;
    std::optional<expr::Expression> distance; ///< Unset where the move is owed, and goes as its own entry says.
    Way way = Way::Back;
};
struct Owe {
    std::string test;
    std::string why; ///< For whoever is asked to take it.
};
struct Raise {
    std::string event;
    Ids with;
};
/// Replaces a unit's orders with one or with none, or else lets its player choose.
struct Give {
    std::string order;
    bool by_choice = false;
};
struct Say {
    Sentence sentence;
};

} // namespace effect

/// Something that follows from an event, a test, an order or a phase.
struct Effect : Entry {
    std::variant<effect::Set, effect::Add, effect::Lose, effect::Move, effect::Owe, effect::Raise, effect::Say,
                 effect::Give>
        does;
    expr::Expression when{1};
    std::variant<Relation, Group> on = Relation::Self;
    std::optional<expr::Expression> within; ///< Narrows a group, as does `only`.
    expr::Expression only{1};
    Holder of = Holder::Unit; ///< In a phase: who it happens for.
};
using Effects = Catalogue<Effect>;

} // namespace sandtable
