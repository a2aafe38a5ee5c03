// Proposing a charge.
#include "rehearsal.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::play {
namespace {

/// Null unless the unit or character is on the table.
const Footprint* ground_of(const Rehearsal& table, const std::string& piece) {
    const Footprint* ground = rules::footprint_of(table.battle(), table.report(), piece);
    return ground && !ground->empty() ? ground : nullptr;
}

/// A unit that runs at an enemy, in a charge that it has declared or in pursuit, and goes as far as it can now.
class Charge {
public:
    /// `target` is empty for a unit that has none to run at.
    Charge(Rehearsal& rehearsal, ProposedMove& proposed, const Event& event, std::string target, Avoid avoid)
        : rehearsal_(rehearsal), proposed_(proposed), event_(event), unit_(proposed.pieces.front()),
          target_(std::move(target)), avoid_(avoid) {}

    /// `left` is the most that it may move, and `wished` as far as the umpire wants it to.
    void make(double most_wheel, double left, double wished) {
        if (target_.empty()) {
            fall_short({.run = left}, wished);
            return;
        }
        const Battle& battle = rehearsal_.battle();
        const auto path =
            rehearsal_.routes().charge(*battle.subject(unit_), *battle.subject(target_), most_wheel, left);
        if (path && path->end && within(path->cost, left) && go_home(*path)) {
            return;
        }
        if (path && !path->end && within(path->cost, left)) {
            proposed_.note = messages::no_room_at_target(Message::plain(battle.label_of(target_)));
        }
        const rules::ChargePath onward = path.value_or(straight_ahead());
        if (strike_enemy_in_the_way(std::min(left, onward.run))) {
            return;
        }
        fall_short(onward, wished);
        if (rehearsal_.laid(unit_) && ground_of(rehearsal_, target_)) {
            const auto line = shortest_line(rehearsal_.laid(unit_)->footprint, *ground_of(rehearsal_, target_));
            const Message gap =
                messages::short_of_target(Measured{line->length()}, rehearsal_.battle().label_of(target_));
            proposed_.note = proposed_.note.empty() ? gap : messages::two_clauses(gap, proposed_.note);
        }
    }

private:
    /// A charge that is already under way does not pull up before another enemy who is straight ahead within `reach`.
    bool strike_enemy_in_the_way(double reach) {
        const Battle& battle = rehearsal_.battle();
        const Unit& own = *battle.unit(unit_);
        if (!own.this_turn.moved || own.this_turn.charges.empty()) {
            return false;
        }
        const rules::Routes routes = rehearsal_.routes();
        for (const Subject other : battle.subjects(Holder::Unit)) {
            const Unit& enemy = *battle.units[other.index];
            if (enemy.side == own.side || enemy.hidden || enemy.id == target_ || !rehearsal_.laid(enemy.id)) {
                continue;
            }
            // Only the first in the way has a clear path.
            if (const auto path = routes.charge(*battle.subject(unit_), other, 0, reach);
                path && path->end && within(path->cost, reach)) {
                return Charge(rehearsal_, proposed_, event_, enemy.id, avoid_).go_home(*path);
            }
        }
        return false;
    }

    /// For a unit that cannot turn onto its target: as far as it goes without passing it.
    [[nodiscard]] rules::ChargePath straight_ahead() const {
        const UnitReport& own = *rehearsal_.laid(unit_);
        return {.run = rules::run_to_draw_level(own.footprint.hull(), ahead_of(own.at->facing),
                                                ground_of(rehearsal_, target_)->hull())};
    }

    [[nodiscard]] Actions wheel_and_run(double degrees, double length) const {
        Actions actions;
        if (std::abs(degrees) > noise) {
            actions.push_back({act::Wheel{{unit_}, degrees}});
        }
        if (length > noise) {
            actions.push_back({act::Move{{unit_}, ahead_of(rehearsal_.laid(unit_)->at->facing + degrees) * length}});
        }
        return actions;
    }

    bool go_home(const rules::ChargePath& path) {
        const UnitReport& own = *rehearsal_.laid(unit_);
        const Box wheeled = own.body().moved(rules::wheel_of(own.body(), path.degrees));
        const Vec way = -wheeled.back();
        const Box end = Box::at(*path.end, own.measurements.size);
        Actions actions = wheel_and_run(path.degrees, path.run);
        if (norm(wheeled.centre + way * path.run - end.centre) > noise ||
            std::abs(turn_between(own.at->facing + path.degrees, path.end->facing)) > noise) {
            // What follows from contact depends on how the two stand, so it is the squaring up that makes it.
            const double run = std::max(0.0, path.run - rehearsal_.clearance());
            actions = wheel_and_run(path.degrees, run);
            actions.push_back(
                {act::Move{{unit_}, end.centre - (wheeled.centre + way * run), event_.aligns_by, path.end->facing}});
        }
        const UnitReport* enemy = rehearsal_.laid(target_);
        const Box body = enemy ? enemy->body() : ground_of(rehearsal_, target_)->hull();
        const Message name = Message::plain(rehearsal_.battle().label_of(target_));
        proposed_.note = rehearsal_.attempt(actions, avoid_);
        if (!proposed_.note.empty()) {
            return false;
        }
        const rules::Arc arc = rules::arc_at(body, body.centre - ahead_of(path.end->facing) * limits::length);
        proposed_.distance = path.cost;
        proposed_.note = messages::reaches_target(rules::arc_word(arc), name);
        return true;
    }

    /// Sets out along the path. A unit that cannot make the wheel goes straight ahead.
    void fall_short(const rules::ChargePath& path, double wished) {
        const UnitReport& own = *rehearsal_.laid(unit_);
        const rules::Route wheel = rehearsal_.routes().of(
            *rehearsal_.battle().subject(unit_), {rules::wheel_of(own.body(), path.degrees)}, rules::MoveKind::Wheel);
        if (std::abs(path.degrees) <= noise) {
            set_out(0, 0, std::min(path.run, wished));
            return;
        }
        const double share = std::min(wheel.free_share(), wished / wheel.distance);
        const double arc = wheel.distance * share;
        if (!set_out(path.degrees * share, arc, share < 1 ? 0 : std::min(path.run, wished - arc))) {
            set_out(0, 0, std::min(straight_ahead().run, wished));
        }
    }

    /// False if the unit has not moved.
    bool set_out(double degrees, double arc, double most_run) {
        Draft::Mark start = rehearsal_.draft.mark();
        const bool turns =
            degrees == 0 || (rehearsal_.attempt(wheel_and_run(degrees, 0)).empty() && rehearsal_.laid(unit_));
        // An allowance may depend on how far off the target is, which the wheel has changed.
        const double wanted =
            turns ? std::min(most_run, rehearsal_.move_left(unit_, proposed_).value_or(unbounded)) : 0;
        rules::Stop stop;
        if (wanted > noise) {
            stop = rehearsal_.routes().furthest({{unit_, ahead_of(rehearsal_.laid(unit_)->at->facing)}}, wanted, false);
        }
        rehearsal_.draft.go_back(std::move(start));
        if (!turns) {
            return false;
        }
        const rules::Stop made = rehearsal_.go(
            {arc + stop.length, stop.why}, [&](double length) { return wheel_and_run(degrees, length - arc); }, avoid_);
        proposed_.distance = made.length;
        if (proposed_.note.empty()) {
            proposed_.note = made.why;
        }
        return made.length > 0;
    }

    Rehearsal& rehearsal_;
    ProposedMove& proposed_;
    const Event& event_;
    std::string unit_;
    std::string target_;
    Avoid avoid_;
};

/// The degrees that a unit may yet wheel in a charge.
double wheel_left(const Rehearsal& table, const std::string& unit, const Order* order, const Event& event) {
    if (order && !order->wheel) {
        return 0;
    }
    const rules::Reckoning most = rules::reckon(table.ruleset(), table.battle(), table.report(),
                                                *table.battle().subject(unit), order ? *order->wheel : event.wheel);
    return std::max(0.0, most.number.value_or(0) - table.battle().unit(unit)->this_turn.wheeled);
}

bool is_to_charge(const Rehearsal& table, const std::string& unit, const std::string& target) {
    return std::ranges::any_of(table.battle().unit(unit)->orders, [&](const HeldOrder& held) {
        const Order* order = table.ruleset().orders.find(held.order);
        return order && order->does == OrderKind::Charge && held.target == target;
    });
}

/// What a unit will have to spend now, once it has declared its charge. Zero if it cannot, or if that is not known.
double reach_of_charge(Rehearsal& table, const std::string& unit, const std::string& target) {
    const Event* event = table.ruleset().charge_event();
    Draft::Mark start = table.draft.mark();
    const bool declares = event && table.attempt({{act::RaiseEvent{unit, event->id, {}, target}}}).empty();
    ProposedMove unused;
    const double reach = declares && table.laid(unit) ? table.move_left(unit, unused).value_or(0) : 0;
    table.draft.go_back(std::move(start));
    return reach;
}

} // namespace

void make_charge(Rehearsal& rehearsal, ProposedMove& proposed, const std::string& target, const Order* order,
                 std::optional<double> distance) {
    const std::string& id = proposed.pieces.front();
    const Event* event = rehearsal.ruleset().charge_event();
    proposed.has_distance = true;
    proposed.distance = 0;
    const bool runs_blind = order && order->forced && target.empty();
    if (!event || !rehearsal.laid(id) || (!runs_blind && !ground_of(rehearsal, target))) {
        proposed.note = !event ? messages::no_way_to_charge(rehearsal.ruleset().name)
                               : messages::order_needs_enemy(rehearsal.battle().label_of(id));
        return;
    }
    Draft::Mark start = rehearsal.draft.mark();
    const bool is_pursuit = order && order->does != OrderKind::Charge;
    if (!is_pursuit && !rehearsal.battle().unit(id)->this_turn.under_way.contains(event->id)) {
        proposed.note = rehearsal.attempt({{act::RaiseEvent{id, event->id, {}, target}}});
    }
    if (proposed.note.empty() && rehearsal.laid(id) && (runs_blind || ground_of(rehearsal, target))) {
        const auto left = rehearsal.move_left(id, proposed);
        if (!left && !distance) {
            proposed.distance.reset();
            proposed.note = messages::no_distance_known();
            rehearsal.draft.go_back(std::move(start));
            return;
        }
        const Avoid avoid = is_pursuit && !order->forced ? Avoid::Errors : Avoid::OverlapsAndEdge;
        Charge(rehearsal, proposed, *event, target, avoid)
            .make(wheel_left(rehearsal, id, order, *event),
                  std::min(left.value_or(unbounded), distance.value_or(unbounded)), distance.value_or(unbounded));
    }
}

std::optional<double> run_to_meeting(Rehearsal& table, const std::string& unit, const std::string& target) {
    if (!table.laid(unit) || !table.laid(target) || !is_to_charge(table, target, unit)) {
        return std::nullopt;
    }
    const double own = reach_of_charge(table, unit, target);
    const double theirs = reach_of_charge(table, target, unit);
    const double gap = shortest_line(table.laid(unit)->footprint, table.laid(target)->footprint)->length();
    if (own < noise || theirs < noise || own + theirs <= gap) {
        return std::nullopt;
    }
    return gap * own / (own + theirs);
}

const Order* order_to_charge(const Game& game, const Unit& unit) {
    const bool may_be_ordered = game.battle.stage && (takes_orders(game) || unit.this_turn.may_reorder);
    return may_be_ordered ? game.ruleset->first_order_that(OrderKind::Charge) : nullptr;
}

Proposal propose_charge(const Game& game, const std::string& unit, const std::string& target,
                        std::optional<double> distance) {
    Draft draft{Position(game)};
    Rehearsal rehearsal(draft);
    ProposedMove proposed{{unit}};
    try {
        make_charge(rehearsal, proposed, target, game.ruleset->first_order_that(OrderKind::Charge), distance);
    } catch (const expr::Error& error) {
        proposed.note = rules::explained(*game.ruleset, error);
    }
    return {{proposed}, draft.actions()};
}

Message charge_forecast(const Game& game, const std::string& unit, const std::string& target) {
    // With a stage but no phase, the sequence's allowances hold and nothing is out of turn. They may rest on a test
    // that is yet to come, and then those of free play will do.
    for (const std::optional<Stage>& stage :
         {game.battle.stage ? std::optional(Stage()) : std::nullopt, std::optional<Stage>()}) {
        Game unbound = game;
        unbound.battle.stage = stage;
        unbound.battle.turn = std::max(1, game.battle.turn);
        unbound.battle.units.at(*game.battle.unit_index(unit)).edit().orders.clear();
        if (const ProposedMove proposed = propose_charge(unbound, unit, target).moves.front(); proposed.distance) {
            return proposed.note;
        }
    }
    return {};
}

bool charge_reaches(const Game& game, const std::string& unit, const std::string& target) {
    return charge_forecast(game, unit, target).pattern() == messages::reaches_target.pattern;
}

} // namespace sandtable::play
