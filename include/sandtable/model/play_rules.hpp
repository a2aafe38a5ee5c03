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

enum class Faces { Same, Onward, Backward };
constexpr auto spellings(Faces /*unused*/) {
    return words("same", "onward", "backward");
}

struct CompulsoryMove : Entry {
    bool disengages = true;
    bool needs_event = false; ///< It is refused where the event of its name would be.

    // How it goes when it is owed.
    std::optional<expr::Expression> distance;
    effect::Way way = effect::Way::Back;
    Faces faces = Faces::Same;
    bool runs = false;        ///< It goes past friends, round enemies and off the table.
    bool whole_fight = false; ///< Everyone in the unit's fight goes with it.
    std::string blocked;      ///< The event that follows if it falls short.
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

/// A number that a test shows beside its sum.
struct TestFigure : Entry {
    expr::Expression value;
    bool is_length = false;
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
    bool each_target = false;   ///< A phase owes it against every target that is allowed, and not only the nearest.
    expr::Expression each_face; ///< Who owes it once for each of its four sides that has a target.
    Conditions allow;
    std::string dice;                      ///< Empty where they are not known.
    expr::Expression times{1};             ///< How many times over they are thrown.
    std::optional<expr::Expression> score; ///< If set, the total is the number of dice that reach this.
    std::string level;                     ///< A stat that is added to the total.
    std::optional<expr::Expression> total; ///< Unset where it is the dice and what is added to them.
    std::string counts;                    ///< What the total is a number of, if it is.
    Catalogue<TestFigure> shows;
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
    Conditions allow;          ///< What a disordered unit must meet to try.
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

/// What carrying out an order comes to.
enum class OrderKind { Nothing, Advance, Retire, Wheel, AboutFace, Form, OpenOrClose, Reform, Charge };
constexpr auto spellings(OrderKind /*unused*/) {
    return words("nothing", "advance", "retire", "wheel", "about-face", "form", "open-or-close", "reform", "attack");
}

/// Something that a unit may be told to do. Under the sequence of play it stands for an event too: an attack for the
/// ruleset's charge, and any other order for the event that has its id. Raising that event is then carrying it out.
struct Order : Entry {
    Conditions allow;
    Ids allows; ///< Activities, events and tests.
    Effects effects;
    std::string counter;
    bool standing = false; ///< It does not lapse with the turn.
    OrderKind does = OrderKind::Nothing;
    std::string gun;        ///< The state that a battery takes first.
    expr::Expression slant; ///< The degrees by which a move may stray from straight ahead or straight back.
    std::optional<expr::Expression> wheel; ///< The degrees that the unit may turn on the way.
    bool alone = false;                    ///< It goes with no other order.
    bool with_any = false;                 ///< It goes even with an order that is `alone`.
    bool aimed = false;                    ///< It names an enemy unit, as every attack does.
    bool forced = false;                   ///< Only an effect gives it.
};

/// Something of which giving orders uses up a limited amount. It is only shown: the orders' conditions enforce it.
struct BudgetRule : Entry {
    Holder of = Holder::Side;
    expr::Expression when{1};
    expr::Expression left;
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
