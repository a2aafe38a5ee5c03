#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/rules/position.hpp"

// What an umpire asks in the course of a game.
namespace sandtable::rules {

struct Listed {
    std::size_t unit = 0;
    Message text;
};

/// Something that must be done, or skipped, before the battle can go on.
struct Owed {
    enum class Kind { Test, Move, Arrival, Draw, Choice, Order, CarryOut };

    Subject subject;
    Kind kind = Kind::Test;
    std::string id; ///< Of the test, the compulsory move, the deck, the choice or the order to carry out.
    std::string target;
    Message message;
    Message why;           ///< What calls for it; empty where the ruleset does not say.
    bool optional = false; ///< The battle may go on without it.
    bool waits = false;    ///< For the unit's go, in a phase where units act one at a time.
};
constexpr auto spellings(Owed::Kind /*unused*/) {
    return words("test", "move", "arrival", "draw", "choice", "order", "carry-out");
}

/// In the order in which to do them: by kind, then the next card of the phase's deck, then what waits for a unit's go,
/// and last what is optional. Throws expr::Error if a rule cannot be worked out.
[[nodiscard]] std::vector<Owed> owed_now(const Position& position);
/// The tests that one piece or side owes.
[[nodiscard]] std::vector<Owed> tests_owed_by(const Position& position, Subject subject);
/// The name of the test, move, deck, choice or order.
[[nodiscard]] std::string name_of_owed(const Ruleset& ruleset, const Owed& owed);
[[nodiscard]] Action skipping(const Battle& battle, const Owed& owed);
/// What a unit skips to say that it will do no more in a phase that leaves it free.
inline constexpr std::string_view rest_of_phase = "rest-of-phase";

/// Whether the phase lets anybody do more than is owed. One that does not is over once nothing is owed. Throws
/// expr::Error.
[[nodiscard]] bool phase_is_open(const Position& position);
/// Every stage of one turn, in order.
[[nodiscard]] std::vector<Stage> stages_of(const Ruleset& ruleset, const Battle& battle);

/// The stage to which the battle would go on; unset if the turn would end. Throws expr::Error.
[[nodiscard]] std::optional<Stage> next_stage(const Ruleset& ruleset, const Battle& battle);
/// Who has won a battle that is over.
[[nodiscard]] Message result_of(const Battle& battle);

/// Who needs the umpire's attention in this turn.
struct TurnLists {
    std::vector<Listed> order_tests;
    std::vector<Listed> disordered; ///< With the cause.
    std::vector<Listed> may_reform;
    std::vector<Listed> moved;    ///< With the distance, against the allowance where there is one.
    std::vector<Listed> problems; ///< Units for which a rule cannot be worked out, with the reason.
};
[[nodiscard]] TurnLists turn_lists(const Ruleset& ruleset, const Battle& battle, const Report& report);

/// Why the unit may not try to reform now.
[[nodiscard]] std::optional<Refusal> why_not_reform(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                    std::size_t unit);

struct Answer {
    bool yes = false;
    Message reason;
    std::optional<Citation> citation;
};
/// Whether the unit, with its count, files and order, may stand in its formation. It needs no place or side.
[[nodiscard]] Answer may_form(const Ruleset& ruleset, const Unit& unit);
/// Whether he may have the unit in his brigade, and whether he may direct it. Unset where the game has no such rule.
[[nodiscard]] std::optional<Answer> may_brigade(const Ruleset& ruleset, const Character& character, const Unit& unit);
[[nodiscard]] std::optional<Answer> may_direct(const Ruleset& ruleset, const Character& character, const Unit& unit);

} // namespace sandtable::rules
