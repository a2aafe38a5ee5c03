// Finding the way from a charger to its target.
#include "rehearsal.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/contacts.hpp"

namespace sandtable::play {
namespace {

/// A wheel, and then a straight run until the target is touched.
struct Run {
    double degrees = 0;
    Vec way;
    double length = 0;
    double cost = 0;  ///< On open ground.
    double front = 0; ///< How much of the charger's width the target is ahead of.
};

std::optional<Run> run_after_wheel(const UnitReport& own, const UnitReport& enemy, double degrees) {
    const Motion wheel{{}, own.body().corners().at(degrees < 0 ? 0 : 1), degrees};
    const Box hull = own.footprint.hull().moved(wheel);
    const Box& theirs = enemy.footprint.hull();
    Run run{degrees, ahead_of(own.at->facing + degrees)};
    const double beyond = norm(theirs.centre - hull.centre) + theirs.half_width + theirs.half_depth;
    const Spans spans = Sweep{{run.way * beyond}}.over(hull, theirs, 0);
    const double aside = dot(theirs.centre - hull.centre, hull.right);
    run.front = std::min(hull.half_width, aside + theirs.extent_along(hull.right)) -
                std::max(-hull.half_width, aside - theirs.extent_along(hull.right));
    if (spans.empty()) {
        return std::nullopt;
    }
    run.length = spans.front().from * beyond;
    run.cost = run.length + rules::furthest_travel(own.footprint, wheel);
    return run;
}

/// The best first: those that are short, and that bring much of the front to bear.
std::vector<Run> runs_at(const UnitReport& own, const UnitReport& enemy, double most_wheel) {
    constexpr int step = 5;
    std::vector<double> angles{std::remainder(turn_between(own.at->facing, enemy.at->facing), 90)};
    for (int degrees = -90; degrees <= 90; degrees += step) {
        angles.push_back(degrees);
    }
    std::vector<Run> runs;
    for (const double degrees : angles) {
        if (const auto run =
                within(std::abs(degrees), most_wheel) ? run_after_wheel(own, enemy, degrees) : std::nullopt) {
            runs.push_back(*run);
        }
    }
    std::ranges::stable_sort(runs, {}, [](const Run& run) { return run.cost - 2 * run.front; });
    return runs;
}

/// For a charge that is to be finished later: the shortest run that does more than graze its target.
Run surest_of(const std::vector<Run>& runs) {
    const double widest = std::ranges::max(runs, {}, &Run::front).front;
    return std::ranges::min(runs, {}, [&](const Run& run) { return std::pair(run.front < widest / 4, run.cost); });
}

Actions actions_of(const std::string& unit, const Run& run, double length) {
    Actions actions;
    if (std::abs(run.degrees) > noise) {
        actions.push_back({act::Wheel{{unit}, run.degrees}});
    }
    if (length > noise) {
        actions.push_back({act::Move{{unit}, run.way * length}});
    }
    return actions;
}

class Charge {
public:
    Charge(Rehearsal& rehearsal, ProposedMove& proposed, const Event& event, const std::string& target)
        : rehearsal_(rehearsal), proposed_(proposed), event_(event), unit_(proposed.pieces.front()), target_(target),
          start_(rehearsal.laid(unit_)->at->position) {}

    /// `left` is the most that it may move, and `wished` as far as the umpire wants it to.
    void make(double most_wheel, double left, double wished) {
        constexpr int most_tried = 8;
        const std::vector<Run> runs = runs_at(*rehearsal_.laid(unit_), *rehearsal_.laid(target_), most_wheel);
        int tried = 0;
        for (const Run& run : runs) {
            if (within(run.cost, left) && ++tried <= most_tried && go_home(run)) {
                return;
            }
        }
        fall_short(runs.empty() ? Run{0, ahead_of(rehearsal_.laid(unit_)->at->facing), left, left} : surest_of(runs),
                   left, wished);
    }

private:
    [[nodiscard]] std::optional<rules::Limit> limit_on(const Rehearsal& table, Vec by) const {
        return planning::first_limit(table.game(), table.report(), {unit_}, {by}, rules::MoveKind::Straight);
    }

    /// A target that is no longer there has been reached, and has not survived it.
    [[nodiscard]] bool has_arrived(const Rehearsal& table) const {
        const auto own = table.battle().unit_index(unit_);
        const auto enemy = table.battle().unit_index(target_);
        return !own || !enemy || is_engaged(table.ruleset(), *table.battle().units[*own]) ||
               std::ranges::count(rules::contacts_of(table.ruleset(), table.battle(), table.report(), *own), *enemy,
                                  &rules::Contact::with) > 0;
    }

    /// The ways to square up from where the run ends, the nearest first.
    [[nodiscard]] std::vector<Actions> endings(const Rehearsal& table) const {
        const UnitReport& own = *table.laid(unit_);
        if (event_.aligns_by.empty()) {
            return {planning::line_up_with(table.game(), table.report(), *table.battle().unit_index(unit_),
                                           *table.battle().unit_index(target_), own.at->position)};
        }
        std::vector<Actions> all;
        for (const Pose place : planning::places_against(own, *table.laid(target_), start_)) {
            const Vec by = Box::at(place, own.measurements.size).centre - own.body().centre;
            all.push_back({{act::Move{{unit_}, by, event_.aligns_by, place.facing}}});
        }
        return all;
    }

    bool go_home(const Run& run) {
        Rehearsal near = rehearsal_;
        if (!near.attempt(actions_of(unit_, run, 0)).empty() || !near.laid(unit_) || !near.laid(target_)) {
            return false;
        }
        // Contact is made by squaring up, so the run itself stops just short.
        const double length = std::max(0.0, run.length - near.clearance());
        if (limit_on(near, run.way * std::max(0.0, run.length - 2 * noise)) ||
            !near.attempt(actions_of(unit_, {0, run.way}, length)).empty() || !near.laid(unit_) ||
            !near.laid(target_)) {
            return false;
        }
        const Message name = Message::plain(near.battle().label_of(target_));
        proposed_.note = messages::no_room_at_target(name);
        for (const Actions& ending : endings(near)) {
            Rehearsal home = near;
            if (home.attempt(ending).empty() && has_arrived(home) &&
                rehearsal_
                    .attempt(Actions(home.actions().begin() + std::ssize(rehearsal_.actions()), home.actions().end()),
                             Avoid::OverlapsAndEdge)
                    .empty()) {
                const Box body = near.laid(target_)->body();
                const double facing = (home.laid(unit_) ? home : near).laid(unit_)->at->facing;
                const rules::Arc arc = rules::arc_at(body, body.centre - ahead_of(facing) * limits::length);
                proposed_.distance = run.cost;
                proposed_.note = messages::reaches_target(rules::arc_word(arc), name);
                return true;
            }
        }
        return false;
    }

    void fall_short(Run run, double left, double wished) {
        Rehearsal turned = rehearsal_;
        if (!within(run.cost - run.length, left) || !turned.attempt(actions_of(unit_, run, 0)).empty() ||
            !turned.laid(unit_)) {
            turned = rehearsal_;
            run = {0, ahead_of(rehearsal_.laid(unit_)->at->facing), run.length, run.length};
        }
        const double wheel = run.cost - run.length;
        // An allowance may depend on how far off the target is, which the wheel has changed.
        const double onward = std::min(turned.move_left(unit_, proposed_).value_or(left - wheel), wished - wheel);
        double length = std::max(0.0, std::min(onward, run.length - rehearsal_.clearance()));
        Message why = proposed_.note;
        if (const auto limit = limit_on(turned, run.way * length)) {
            length = std::max(0.0, length * limit->share - (limit->unit ? rehearsal_.clearance() : 0));
            why = limit->brief;
        }
        length = rehearsal_.go_furthest(
            length, [&](double part) { return actions_of(unit_, run, part); }, Avoid::OverlapsAndEdge, why);
        proposed_.distance = length > 0 ? wheel + length : 0;
        if (rehearsal_.laid(unit_) && rehearsal_.laid(target_)) {
            const Message gap = messages::short_of_target(
                Measured{
                    shortest_line(rehearsal_.laid(unit_)->footprint, rehearsal_.laid(target_)->footprint)->length()},
                rehearsal_.battle().label_of(target_));
            proposed_.note = why.empty() ? gap : messages::two_clauses(gap, why);
        }
    }

    Rehearsal& rehearsal_;
    ProposedMove& proposed_;
    const Event& event_;
    std::string unit_;
    std::string target_;
    Vec start_;
};

/// The degrees that a unit may yet wheel in a charge.
double wheel_left(const Rehearsal& table, const std::string& unit, const Order* order) {
    constexpr double without_orders = 45;
    double most = order ? 0 : without_orders;
    if (order && order->wheel) {
        most =
            rules::reckon(table.ruleset(), table.battle(), table.report(), *table.battle().subject(unit), *order->wheel)
                .number.value_or(0);
    }
    return std::max(0.0, most - table.battle().unit(unit)->this_turn.wheeled);
}

} // namespace

void make_charge(Rehearsal& rehearsal, ProposedMove& proposed, const std::string& target, const Order* order,
                 std::optional<double> distance) {
    const std::string& id = proposed.pieces.front();
    const Catalogue<Event>& events = rehearsal.ruleset().events;
    const auto event = std::ranges::find_if(events, &Event::is_charge);
    proposed.has_distance = true;
    proposed.distance = 0;
    if (event == events.end() || !rehearsal.laid(id) || !rehearsal.laid(target)) {
        proposed.note = event == events.end() ? messages::no_way_to_charge(rehearsal.ruleset().name)
                                              : messages::order_needs_enemy(rehearsal.battle().label_of(id));
        return;
    }
    Rehearsal declared = rehearsal;
    if (!declared.battle().unit(id)->this_turn.under_way.contains(event->id)) {
        proposed.note = declared.attempt({{act::RaiseEvent{id, event->id, {}, target}}});
    }
    if (proposed.note.empty() && declared.laid(id) && declared.laid(target)) {
        const auto left = declared.move_left(id, proposed);
        if (!left && !distance) {
            proposed.distance.reset();
            proposed.note = messages::no_distance_known();
            return;
        }
        Charge(declared, proposed, *event, target)
            .make(wheel_left(declared, id, order), std::min(left.value_or(unbounded), distance.value_or(unbounded)),
                  distance.value_or(unbounded));
    }
    rehearsal = std::move(declared);
}

const Order* order_to_charge(const Ruleset& ruleset) {
    const auto found = std::ranges::find_if(
        ruleset.orders, [](const Order& each) { return each.does == OrderKind::Charge && !each.forced; });
    return found == ruleset.orders.end() ? nullptr : &*found;
}

Proposal propose_charge(const Game& game, const std::string& unit, const std::string& target,
                        std::optional<double> distance) {
    Rehearsal rehearsal(game);
    ProposedMove proposed{{unit}};
    try {
        make_charge(rehearsal, proposed, target, order_to_charge(*game.ruleset), distance);
    } catch (const expr::Error& error) {
        proposed.note = Message::plain(error.what());
    }
    return {{proposed}, rehearsal.actions()};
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

} // namespace sandtable::play
