#pragma once

#include "sandtable/rules/position.hpp"
#include "sandtable/rules/umpiring.hpp"

// What a battle waits for.
namespace sandtable::play {

using rules::Position;

/// One thing that a battle waits for, such as a side's orders or all the tests of one kind. Decisions are worked out
/// from the saved battle and are never stored, so they survive undo, saving and a sleeping phone. The window, the
/// phones, a script and a computer player are all given the same ones, and reply with an Answer.
///
/// A decision only lists what is owed, which is quick. Its legal answers take longer to find, so they are asked for one
/// item at a time: see choices.hpp and moves.hpp.
struct Decision {
    enum class Kind {
        Tests,
        Moves, ///< Compulsory ones, or orders to carry out.
        Orders,
        Choice, ///< Among the options of one of the ruleset's choices.
        Draw,   ///< A card from a deck, or a counter from a bag.
        GoOn,   ///< Nothing more must be done, so the battle may start, or its phase or turn may end.
        Wait,   ///< Nothing is asked of the side that wants to know.
        Over,   ///< The title is the result.
        Stuck,  ///< A rule cannot be worked out, and the title says why.
    };

    Kind kind = Kind::GoOn;
    Message title;
    std::vector<rules::Owed> owed;
    Ids sides; ///< Those that owe it. Orders and choices are always one side's, and the whole battle is no side.

    /// Whether it is of units that act one at a time, and whose go has yet to come.
    [[nodiscard]] bool waits() const { return !owed.empty() && owed.front().waits; }

    /// The same for one piece or side alone.
    [[nodiscard]] Decision part_of(Subject subject) const;
};
constexpr auto spellings(Decision::Kind /*unused*/) {
    return words("tests", "moves", "orders", "choice", "draw", "go-on", "wait", "over", "stuck");
}

/// All that the battle waits for, in the order in which to settle it. There is always at least one.
[[nodiscard]] std::vector<Decision> decisions(const Position& position);

/// What to say in place of a decision when one of the ruleset's expressions fails.
[[nodiscard]] Decision stuck_on(const Ruleset& ruleset, const expr::Error& error);

/// The position as a side may know it, with no log.
[[nodiscard]] Position view_of(const Position& position, std::string_view side);
/// What a side is asked, given its view. There is always at least one.
[[nodiscard]] std::vector<Decision> decisions_of(const Position& view, const std::string& side);

/// Null outside the sequence of play.
[[nodiscard]] const Phase* present_phase(const Game& game);
/// Whether it is the go of a piece that may do more than it owes, which lasts until its player has finished.
[[nodiscard]] bool has_open_go(const Game& game);

/// Whether this is a time for giving orders, other than to units that are asked for new ones.
[[nodiscard]] bool takes_orders(const Game& game);
/// The sides that may give orders in this phase; none outside the sequence of play.
[[nodiscard]] Ids sides_ordering(const Game& game);

} // namespace sandtable::play
