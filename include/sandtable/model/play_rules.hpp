#pragma once

#include "sandtable/model/attributes.hpp"

// The rules of play: effects, and the events, tests, orders and phases that have them.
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
};

enum class Way { Back, Ahead, Left, Right, Away, Toward };
constexpr auto spellings(Way /*unused*/) {
    return words("back", "ahead", "left", "right", "away", "toward");
}

struct Move {
    std::string because;
    expr::Expression distance;
    Way way = Way::Back;
};
struct Owe {
    std::string test;
};
struct Raise {
    std::string event;
};
struct Say {
    Sentence sentence;
};

} // namespace effect

/// Something that follows from an event, a test, an order or a phase.
struct Effect : Entry {
    std::variant<effect::Set, effect::Add, effect::Lose, effect::Move, effect::Owe, effect::Raise, effect::Say> does;
    expr::Expression when{1};
    std::variant<Relation, Group> on = Relation::Self;
    std::optional<expr::Expression> within; ///< Narrows a group, as does `only`.
    expr::Expression only{1};
    Holder of = Holder::Unit; ///< In a phase: who it happens for.
};
using Effects = Catalogue<Effect>;

struct Event : Entry {
    Holder of = Holder::Unit;
    Ids circumstances;       ///< Those that matter to it, for a dialog to offer.
    bool from_table = false; ///< Until the turn ends, the table adds to its circumstances.
    bool mutual = false;     ///< It happens to each enemy in contact too, and they become opponents.
    bool is_charge = false;
    Conditions allow;
    Effects effects;
};

struct Circumstance : Entry {
    Ids touching;                 ///< The table shows it when an enemy of one of these types touches the unit.
    expr::Expression at_turn_end; ///< Or when this holds as the turn ends.
};

struct CompulsoryMove : Entry {
    bool disengages = true;
    bool needs_event = false; ///< It is refused where the event of its name would be.
};

struct LossRules {
    expr::Expression when;
    std::string raises;
    Effects destroyed; ///< For a unit, just before it leaves the battle.
    Effects killed;    ///< The same for a character.
};

struct TestModifier : Entry {
    expr::Expression value;
    std::optional<expr::Expression> when; ///< Unset where only the players can tell.
};

struct TestResult : Entry {
    std::optional<expr::Expression> when;
    std::optional<expr::Expression> at_least;
    std::optional<expr::Expression> at_most;
    expr::Expression again; ///< Whether the dice are rolled once more in its place.
    Effects effects;
};

enum class TestTarget { None, Enemy, Friend };
constexpr auto spellings(TestTarget /*unused*/) {
    return words("none", "enemy", "friend");
}

struct Test : Entry {
    Holder of = Holder::Unit;
    TestTarget target = TestTarget::None;
    Conditions allow;
    std::string dice;                      ///< Empty where they are not known.
    expr::Expression times{1};             ///< How many times over they are thrown.
    std::optional<expr::Expression> score; ///< If set, the total is the number of dice that reach this.
    std::string level;                     ///< A stat that is added to the total.
    Catalogue<TestModifier> modifiers;
    Catalogue<TestResult> results;
    Effects effects; ///< Whatever the result.
};

enum class Moment { AtOnce, EndOfMovement, EndOfTurn };
constexpr auto spellings(Moment /*unused*/) {
    return words("at-once", "end-movement", "end-turn");
}

struct ReformWay : Entry {
    expr::Expression when;
    double move_left = 0;
    Moment completes = Moment::AtOnce;
};

struct ReformRules {
    Citation citation;
    std::optional<int> pass; ///< Set where reforming takes a test.
    std::string test;
    Ids circumstances;
    Conditions require;
    Catalogue<ReformWay> ways; ///< The first that applies is taken.
};

/// What a player may have a piece do.
enum class Activity { Move, Form, Reform, Order };
constexpr auto spellings(Activity /*unused*/) {
    return words("move", "form", "reform", "order");
}

/// What an activity needs and costs.
struct ActivityRule {
    Citation citation;
    Conditions allow;
    Effects effects;
};

struct Order : Entry {
    Conditions allow;
    Ids allows; ///< Activities, events and tests.
    Effects effects;
    std::string counter;
    bool standing = false; ///< It does not lapse with the turn.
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

struct Phase : Entry {
    Actors sides = Actors::Together;
    Ids allows;                                                 ///< Activities, events and tests.
    std::vector<std::pair<std::string, expr::Expression>> owes; ///< Tests, each with who must take it.
    expr::Expression needs_order;
    Effects effects; ///< As it begins.
    bool reveals_orders = false;
    bool ends_movement = false;
};

} // namespace sandtable
