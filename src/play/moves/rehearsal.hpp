#pragma once

#include "play/draft.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/rules/route.hpp"

namespace sandtable::play {

/// Which new errors make a move no good.
enum class Avoid {
    Overlaps,
    OverlapsAndEdge, ///< Overlaps, and leaving the table.
    Errors,
    AnyFinding ///< Errors, and the warnings that a move sets off.
};

/// Plays a draft forward. The rules work out where each move ends. It is then made here, through `apply` and `check`,
/// so that a proposal cannot disagree with the verdict.
class Rehearsal {
public:
    explicit Rehearsal(Draft& played) : draft(played) {}

    Draft& draft;
    /// By character: the first unit of the move that he has gone along with. He goes with no other.
    std::map<std::string, std::string> escorts;

    [[nodiscard]] const Game& game() const { return draft.game(); }
    [[nodiscard]] const Ruleset& ruleset() const { return draft.ruleset(); }
    [[nodiscard]] const Battle& battle() const { return draft.battle(); }
    /// It has no findings or facts. It lasts until the next attempt, as do `routes` and `laid`.
    [[nodiscard]] const Report& report() const { return draft.position().command(); }
    [[nodiscard]] rules::Routes routes() const { return {ruleset(), battle(), report()}; }

    /// Null unless the unit is on the table.
    [[nodiscard]] const UnitReport* laid(std::string_view unit) const;
    /// A gap that is too wide to pass for touching.
    [[nodiscard]] double clearance() const { return tolerance_of(ruleset(), battle()).length + 1; }
    /// What a piece has left to spend, if that is known; otherwise the blanks are added to the move.
    [[nodiscard]] std::optional<double> move_left(const std::string& piece, ProposedMove& proposed) const;

    /// Does the actions unless they are refused or, with `avoid`, make a new error. Answers why not, or nothing.
    Message attempt(const Actions& actions, std::optional<Avoid> avoid = {});
    /// Makes a move as far as its stop, and answers where it ended. If that breaks a rule which is not about the way,
    /// such as a brigade's distances, the longest move that keeps the rule is found by halving.
    rules::Stop go(rules::Stop stop, const std::function<Actions(double)>& move, Avoid avoid);
};

/// By unit: the straight move that it would make if nothing stopped it.
using Intents = std::map<std::string, Vec>;

/// Declares the charge of the move's unit if need be, and takes it as far as it can go. `order` says how far
/// it may wheel, and is null in a game without orders. An advance that is aimed at an enemy goes the same way,
/// but declares no charge.
void make_charge(Rehearsal& rehearsal, ProposedMove& proposed, const std::string& target, const Order* order,
                 std::optional<double> distance);
/// Where two units have yet to charge each other, the first one's share of the ground between them, by their speeds.
/// Unset if the target is not to charge it, or if they cannot meet now.
[[nodiscard]] std::optional<double> run_to_meeting(Rehearsal& table, const std::string& unit,
                                                   const std::string& target);
/// Carries out one order of the move's units. False if it cannot be done until a distance is given. `oncoming` are the
/// moves that others are yet to make at the same time. An order with no id stands for a move that needs none.
[[nodiscard]] bool carry_out(Rehearsal& rehearsal, ProposedMove& proposed, const Order& order, const HeldOrder& held,
                             std::optional<double> distance, const Intents& oncoming);
void make_compulsory_move(Rehearsal& rehearsal, ProposedMove& proposed, const rules::Owed& owed,
                          const Adjustment& adjustment);

} // namespace sandtable::play
