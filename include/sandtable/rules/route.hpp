#pragma once

#include "sandtable/geometry/sweep.hpp"
#include "sandtable/model/action.hpp"
#include "sandtable/model/battle.hpp"
#include "sandtable/rules/charge.hpp"

// The judgement of one piece's move, which the verdict, the drag and the drawn reach all rest on.
namespace sandtable::rules {

class World;

/// `Placed` says where a piece ends and not how it got there. Nothing limits a `Compulsory` move.
enum class MoveKind { Straight, Wheel, Pivot, Placed, Compulsory };

/// Where a move should stop.
struct Limit {
    double share = 0; ///< Of the move.
    Message brief;    ///< "stopped by Orc Spears"
    /// Unset if the whole move is allowed all the same, as one is that ends on top of an enemy.
    std::optional<Refusal> refusal;
    std::optional<std::size_t> unit; ///< The one in the way.
    std::optional<Message> doubt;    ///< For a photographed piece, where the breach is within its error.
};

struct Route {
    double distance = 0; ///< Of the corner that goes furthest.
    double counted = 0;  ///< The same, less a pivot that is free, and with an earlier one that no longer is.
    double cost = 0;     ///< That, with what terrain and a slow pace add.
    Ids crossed;         ///< Terrain types, in the order of meeting them.
    Ids slowed_by;
    Ids kept_to;              ///< Those that the unit will not have left this turn, as far as the ruleset asks.
    FreePivots free_pivots;   ///< As they will be afterwards.
    Spans no_halting;         ///< Where the piece may pass but not stop.
    bool end_matters = false; ///< A part of the move may be barred although the whole is not.
    Ids waded;                ///< Entered away from the crossing that they need.
    std::map<std::string, double> ways_out; ///< See Trail.
    std::vector<Limit> limits;              ///< The nearest first.

    [[nodiscard]] double free_share() const { return limits.empty() ? 1 : limits.front().share; }
};

/// A piece that is about to go straight.
struct Mover {
    std::string id;
    Vec way; ///< A unit vector.
};

/// Where a straight move ends.
struct Stop {
    double length = 0;
    Message why; ///< Empty if that is as far as was wanted.
};

/// How an owed compulsory move goes.
struct ForcedPath {
    Ids pieces;                   ///< The unit first, and then those who go with it.
    double way = 0;               ///< As a facing.
    double length = 0;            ///< A run may be longer than was wanted, to get clear of friends.
    std::optional<double> facing; ///< That they turn to.
};

/// Why the phase, its orders or its state let the unit make no move of this kind and direction, however short.
[[nodiscard]] std::optional<Refusal> why_not_move(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                  std::size_t unit, const Motion& motion, MoveKind kind);

/// The share of a move at which two pieces first come nearer than `limit`, or than they began if that is less.
/// `travel` is the most by which the whole move can change their distance. Unset if they never do.
[[nodiscard]] std::optional<double> share_until(double limit, double travel,
                                                const std::function<double(double)>& distance_at);

/// Judges moves from a table that is already laid out. What it is given must outlive it, and its functions throw
/// expr::Error where the ruleset's expressions fail.
class Routes {
public:
    Routes(const Ruleset& ruleset, const Battle& battle, const Report& report);
    Routes(const Routes&) = delete;
    Routes& operator=(const Routes&) = delete;
    ~Routes();

    /// The piece must be on the table. Those that move `together` with it are not in its way.
    [[nodiscard]] Route of(Subject piece, const Sweep& sweep, MoveKind kind = MoveKind::Straight,
                           const Ids& together = {}) const;
    /// What the piece may spend in this whole turn, if that is known.
    [[nodiscard]] std::optional<double> allowance(Subject piece) const;
    [[nodiscard]] double spent(Subject piece) const;
    /// The share of its usual pace at which a unit would go under an order.
    [[nodiscard]] double pace(Subject unit, const Order& order) const;

    /// How far, up to `wanted`, the pieces can go together by order and end on free ground on the table, out of contact
    /// with the enemy. With `keeps_gap` they also keep the ruleset's least gap between units.
    [[nodiscard]] Stop furthest(const std::vector<Mover>& movers, double wanted, bool keeps_gap) const;
    /// The share of a motion that the terrain would let a unit make for a cost, if it had first made another.
    [[nodiscard]] double share_over_ground(Subject unit, const Motion& first, const Motion& motion, double cost) const;
    /// The best path that reaches the target within the allowance or, failing that, the one to set out along. Unset if
    /// no wheel brings the target ahead of the unit.
    [[nodiscard]] std::optional<ChargePath> charge(Subject unit, Subject target, double most_wheel,
                                                   double allowance) const;
    /// Whether that would reach the target.
    [[nodiscard]] bool can_charge(Subject unit, Subject target, double most_wheel, double allowance) const;
    /// The same, but quicker because it tries only three ways, so it may miss a narrow one.
    [[nodiscard]] bool can_plainly_charge(Subject unit, Subject target, double most_wheel, double allowance) const;
    /// `veer` is the umpire's: degrees to the right of the way that the move would go.
    [[nodiscard]] ForcedPath forced(Subject unit, const OwedMove& owed, double wanted, double veer) const;

private:
    std::unique_ptr<World> world_;
};

} // namespace sandtable::rules
