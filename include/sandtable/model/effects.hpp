#pragma once

#include "sandtable/model/attributes.hpp"

// What follows from an event, a test, an order, a card, a choice or a phase.
namespace sandtable {

/// Whom a test or an option is aimed at.
enum class TestTarget { None, Enemy, Friend };
constexpr auto spellings(TestTarget /*unused*/) {
    return words("none", "enemy", "friend");
}

/// What an effect may cut short, the shortest first.
enum class Period { Phase, SideTurn, Turn, Battle };
constexpr auto spellings(Period /*unused*/) {
    return words("phase", "side-turn", "turn", "battle");
}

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

struct Regain {
    expr::Expression bases;
    bool crew = false;
};

struct Form {
    std::string formation;
};

/// Turns a unit about its middle.
struct Turn {
    expr::Expression degrees; ///< To the right of the way that it faces or, with `way`, of that way.
    std::optional<Way> way;
};

/// Puts a choice, or has a card drawn from a deck.
struct Ask {
    OwedPick pick;
};

struct Shuffle {
    std::string deck;
};

struct Activate {};

struct GoFirst {};

struct End {
    Period span = Period::Phase;
    std::optional<Relation> winner; ///< Of a battle. Unset to go by the score.
};

} // namespace effect

/// Something that follows from an event, a test, an order or a phase.
struct Effect : Entry {
    std::variant<effect::Set, effect::Add, effect::Lose, effect::Move, effect::Owe, effect::Raise, effect::Say,
                 effect::Give, effect::Regain, effect::Form, effect::Turn, effect::Ask, effect::Shuffle,
                 effect::Activate, effect::GoFirst, effect::End>
        does;
    expr::Expression when{1};
    std::variant<Relation, Group> on = Relation::Self;
    std::optional<expr::Expression> within; ///< Narrows a group, as does `only`.
    expr::Expression only{1};
    Holder of = Holder::Unit; ///< In a phase: who it happens for.
};
using Effects = Catalogue<Effect>;

} // namespace sandtable
