#pragma once

#include "sandtable/model/effects.hpp"

// What a unit may be told to do, and what that needs and costs.
namespace sandtable {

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
enum class OrderKind {
    Nothing,
    Advance,
    Retire,
    Wheel,
    AboutFace,
    Form,
    OpenOrClose,
    Reform,
    Charge,
    SidestepLeft,
    SidestepRight,
    Pivot
};
constexpr auto spellings(OrderKind /*unused*/) {
    return words("nothing", "advance", "retire", "wheel", "about-face", "form", "open-or-close", "reform", "attack",
                 "sidestep-left", "sidestep-right", "pivot");
}

/// For an order to go straight: the way that it goes, in degrees to the right of the unit's facing.
[[nodiscard]] constexpr std::optional<int> heading_of(OrderKind kind) {
    switch (kind) {
    case OrderKind::Advance:
        return 0;
    case OrderKind::Retire:
        return 180;
    case OrderKind::SidestepLeft:
        return -90;
    case OrderKind::SidestepRight:
        return 90;
    default:
        return std::nullopt;
    }
}

[[nodiscard]] constexpr bool is_turn(OrderKind kind) {
    return kind == OrderKind::Wheel || kind == OrderKind::Pivot;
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
    std::string gun;                       ///< The state that a battery takes first.
    expr::Expression slant;                ///< The degrees by which a move may stray from the order's way.
    expr::Expression pace{1};              ///< The share of its usual pace at which the unit moves.
    std::optional<expr::Expression> wheel; ///< The degrees that the unit may turn on the way.
    bool alone = false;                    ///< It goes with no other order.
    bool with_any = false;                 ///< It goes even with an order that is `alone`.
    Ids not_with;                          ///< The orders that it does not go with, whichever is given first.
    bool at_characters = false;            ///< The enemy that it names may be a character.
    bool aimed = false;                    ///< It names an enemy unit, as every attack does.
    bool forced = false;                   ///< Only an effect gives it.
};

/// Something of which giving orders uses up a limited amount. It is only shown: the orders' conditions enforce it.
struct BudgetRule : Entry {
    Holder of = Holder::Side;
    expr::Expression when{1};
    expr::Expression left;
};

} // namespace sandtable
