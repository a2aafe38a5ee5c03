// Carrying out one order.
#include "rehearsal.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/blanks.hpp"

namespace sandtable::play {
namespace {

/// The units of one proposed move, doing what an order says.
class Performance {
public:
    Performance(Rehearsal& rehearsal, ProposedMove& proposed) : rehearsal_(rehearsal), proposed_(proposed) {}

    /// Has each unit do something where it stands.
    void in_place(const std::function<Action(const Unit&)>& make) {
        const Ruleset& ruleset = rehearsal_.ruleset();
        for (const std::string& id : units()) {
            const Action action = make(*rehearsal_.battle().unit(id));
            if (const auto& change = ruleset.movement.change;
                change && std::holds_alternative<act::Form>(action.what)) {
                std::ranges::copy(rules::reckon(ruleset, rehearsal_.battle(), rehearsal_.report(),
                                                *rehearsal_.battle().subject(id), change->takes)
                                      .blanks,
                                  std::back_inserter(proposed_.blanks));
            }
            remark(rehearsal_.attempt({action}, Avoid::Errors));
        }
    }

    void wheel(double degrees) {
        if (degrees == 0) {
            return;
        }
        const Ids ids = movers(rules::MoveKind::Wheel, [&](const UnitReport& unit) {
            return rules::wheel_of(unit.body(), std::copysign(noise, degrees));
        });
        const auto box = rules::wheeling_box(rehearsal_.ruleset(), rehearsal_.battle(), ids);
        if (!box) {
            return;
        }
        const double arc = 2 * box->half_width * std::abs(to_radians(degrees));
        rules::Stop stop{arc};
        if (const auto limit = planning::first_limit(rehearsal_.game(), rehearsal_.report(), ids,
                                                     rules::wheel_of(*box, degrees), rules::MoveKind::Wheel)) {
            stop = {arc * limit->share, limit->brief};
        }
        const auto wheel_by = [&](double part) { return Actions{{act::Wheel{ids, degrees * (part / arc)}}}; };
        remark(rehearsal_.go(stop, wheel_by, Avoid::Errors).why);
    }

    /// Each unit turns about its own middle, as far as it can.
    void pivot(double degrees) {
        for (const std::string& id : units()) {
            const Box body = rehearsal_.laid(id)->body();
            const Motion motion{{}, body.centre, degrees};
            const double arc = motion.travel(body.corners().front());
            rules::Stop stop{arc};
            if (const auto limit = planning::first_limit(rehearsal_.game(), rehearsal_.report(), {id}, motion,
                                                         rules::MoveKind::Pivot)) {
                stop = {arc * limit->share, limit->brief};
            }
            const auto pivot_by = [&](double part) { return Actions{{act::Pivot{{id}, degrees * (part / arc)}}}; };
            remark(rehearsal_.go(stop, pivot_by, Avoid::Errors).why);
        }
    }

    /// Goes the order's way from each unit's facing. False if no distance is known. One that the umpire gives is kept
    /// to even if it leaves a gap or closeness.
    bool go_straight(const Order& order, std::optional<double> given, bool by_umpire, const Intents& oncoming) {
        const int turn = *heading_of(order.does);
        const Ids ids = movers(rules::MoveKind::Straight,
                               [&](const UnitReport& unit) { return Motion{ahead_of(unit.at->facing + turn)}; });
        proposed_.has_distance = true;
        const std::optional<double> wanted = common_allowance(ids, order, given);
        if (!wanted) {
            proposed_.note = messages::no_distance_known();
            return false;
        }
        proposed_.distance = 0;
        if (ids.empty() || *wanted < noise) {
            return true;
        }
        std::vector<rules::Mover> going(ids.size());
        std::ranges::transform(ids, going.begin(), [&](const std::string& id) {
            // A character takes the way of the first unit.
            return rules::Mover{id,
                                ahead_of(rehearsal_.laid(rehearsal_.laid(id) ? id : ids.front())->at->facing + turn)};
        });
        const double share = share_before_meeting(going, *wanted, oncoming);
        rules::Stop stop;
        if (*wanted * share >= noise) {
            stop = rehearsal_.routes().furthest(going, *wanted * share, !by_umpire);
        }
        if (stop.why.empty() && share < 1) {
            stop.why = messages::meets_halfway();
        }
        const auto move_by = [&](double length) { return straight_moves(going, length); };
        stop = by_umpire ? rehearsal_.go(stop, move_by, Avoid::OverlapsAndEdge)
                         : go_by_order(stop, move_by, given.has_value());
        proposed_.distance = stop.length;
        remark(stop.why);
        return true;
    }

private:
    /// A move stops where it would set off a warning, such as that for leaving a road, unless the order means it to:
    /// because it says how far to go, or because there is no other move to make.
    rules::Stop go_by_order(const rules::Stop& stop, const std::function<Actions(double)>& move, bool has_distance) {
        if (!has_distance) {
            rules::Stop made = rehearsal_.go(stop, move, Avoid::AnyFinding);
            if (made.length > 0 || rehearsal_.ruleset().movement.notes.empty()) {
                return made;
            }
        }
        return rehearsal_.go(stop, move, Avoid::Errors);
    }

    [[nodiscard]] Ids units() const {
        Ids ids = proposed_.pieces;
        std::erase_if(ids, [&](const std::string& id) { return !rehearsal_.laid(id); });
        return ids;
    }

    void remark(const Message& note) {
        if (proposed_.note.empty()) {
            proposed_.note = note;
        }
    }

    /// The units that may make such a move, and the characters who go with them and do not stand in one.
    [[nodiscard]] Ids movers(rules::MoveKind kind, const std::function<Motion(const UnitReport&)>& direction) {
        const Battle& battle = rehearsal_.battle();
        Ids ids;
        for (const std::string& id : units()) {
            if (const auto refusal =
                    rules::why_not_move(rehearsal_.ruleset(), battle, rehearsal_.report(), *battle.unit_index(id),
                                        direction(*rehearsal_.laid(id)), kind)) {
                remark(refusal->message);
            } else {
                ids.push_back(id);
            }
        }
        const std::string commander =
            ids.empty() || !rehearsal_.ruleset().brigade ? "" : battle.unit(ids.front())->brigade;
        for (std::size_t i = 0; i < battle.characters.size(); ++i) {
            const Character& character = *battle.characters[i];
            const auto directs = rehearsal_.report().characters[i].directs;
            const auto escort = rehearsal_.escorts.find(character.id);
            const bool is_free = character.move_spent == 0 ||
                                 (escort != rehearsal_.escorts.end() && escort->second == proposed_.pieces.front());
            if (character.at && is_free &&
                (directs ? has(ids, battle.units[*directs]->id) : character.id == commander)) {
                rehearsal_.escorts[character.id] = proposed_.pieces.front();
                ids.push_back(character.id);
            }
        }
        return ids;
    }

    /// What a unit must keep of its move to change formation afterwards, if its orders tell it to.
    [[nodiscard]] double kept_for_change(const std::string& id) const {
        const Ruleset& ruleset = rehearsal_.ruleset();
        const Battle& battle = rehearsal_.battle();
        const Unit& unit = *battle.unit(id);
        const auto is_change = [&](const HeldOrder& held) {
            const Order* order = ruleset.orders.find(held.order);
            const auto& about_face = ruleset.movement.about_face;
            return order && (order->does == OrderKind::Form ||
                             (order->does == OrderKind::AboutFace && about_face && about_face->changes_formation));
        };
        if (!battle.stage || !ruleset.movement.change || unit.this_turn.changed_formation ||
            std::ranges::none_of(unit.orders, is_change)) {
            return 0;
        }
        const Subject subject = *battle.subject(id);
        const auto share = rules::reckon(ruleset, battle, rehearsal_.report(), subject, ruleset.movement.change->takes);
        const double whole = *rehearsal_.routes().allowance(subject) / unit.this_turn.move_left;
        return whole * std::clamp(share.number.value_or(0), 0.0, 1.0);
    }

    /// How far the slowest of them can yet go. Unset if that of a unit is not known and no distance is given.
    [[nodiscard]] std::optional<double> common_allowance(const Ids& ids, const Order& order,
                                                         std::optional<double> given) {
        double least = given.value_or(unbounded);
        bool known = true;
        for (const std::string& id : ids) {
            std::optional<double> left = rehearsal_.move_left(id, proposed_);
            if (left && !given && rehearsal_.laid(id)) {
                left = std::max(0.0, *left - kept_for_change(id));
            }
            if (left && rehearsal_.laid(id)) {
                *left *= rehearsal_.routes().pace(*rehearsal_.battle().subject(id), order);
            }
            known = known && (left || given || !rehearsal_.laid(id));
            least = std::min(least, left.value_or(unbounded));
        }
        return known ? std::optional(least) : std::nullopt;
    }

    /// The share of a move at which one of the units would meet an enemy that comes toward it at the same time.
    [[nodiscard]] double share_before_meeting(const std::vector<rules::Mover>& going, double length,
                                              const Intents& oncoming) const {
        const Battle& battle = rehearsal_.battle();
        const auto& halt = rehearsal_.ruleset().movement.halt;
        double share = 1;
        for (const rules::Mover& mover : going) {
            const UnitReport* own = rehearsal_.laid(mover.id);
            if (!own || !halt) {
                continue;
            }
            for (const auto& [other, intent] : oncoming) {
                const UnitReport* theirs = dot(intent, mover.way) < 0 ? rehearsal_.laid(other) : nullptr;
                const Vec closing = mover.way * length - intent;
                if (!theirs || battle.unit(other)->side == battle.unit(mover.id)->side ||
                    Sweep{{closing * 2}}.over(own->footprint.hull(), theirs->footprint.hull(), noise).empty()) {
                    continue;
                }
                const auto gap = rules::reckon(rehearsal_.ruleset(), battle, rehearsal_.report(),
                                               *battle.subject(mover.id), halt->distance);
                const auto distance_at = [&](double part) {
                    return shortest_line(own->footprint.moved({closing * part}), theirs->footprint)->length();
                };
                share =
                    std::min(share, rules::share_until(gap.number.value_or(0), norm(closing), distance_at).value_or(1));
            }
        }
        return share;
    }

    /// Neighbours in the list that go the same way share an action.
    [[nodiscard]] static Actions straight_moves(const std::vector<rules::Mover>& going, double length) {
        Actions actions;
        for (const rules::Mover& mover : going) {
            auto* last = actions.empty() ? nullptr : &std::get<act::Move>(actions.back().what);
            if (last && last->by == mover.way * length) {
                last->ids.push_back(mover.id);
            } else {
                actions.push_back({act::Move{{mover.id}, mover.way * length}});
            }
        }
        return actions;
    }

    Rehearsal& rehearsal_;
    ProposedMove& proposed_;
};

act::Form change_of(const Rehearsal& table, const Unit& unit, const HeldOrder& held, bool swaps_order) {
    const Formation* formation = table.ruleset().formations.find(held.formation);
    act::Form form = formation ? planning::with_formation(table.game(), unit, *formation).order : act::Form{unit.id};
    if (swaps_order) {
        form.open = !table.laid(unit.id)->measurements.open;
    }
    return form;
}

} // namespace

bool carry_out(Rehearsal& rehearsal, ProposedMove& proposed, const Order& order, const HeldOrder& held,
               std::optional<double> distance, const Intents& oncoming) {
    const std::optional<double> given = distance ? distance : held.distance;
    Performance units(rehearsal, proposed);
    if (!order.gun.empty()) {
        units.in_place([&](const Unit& unit) { return Action{act::Form{.id = unit.id, .gun = order.gun}}; });
    }
    const bool pursues =
        order.does == OrderKind::Advance && rehearsal.laid(held.target) && rehearsal.ruleset().charge_event();
    switch (pursues ? OrderKind::Charge : order.does) {
    case OrderKind::Advance:
    case OrderKind::Retire:
    case OrderKind::SidestepLeft:
    case OrderKind::SidestepRight:
        return units.go_straight(order, given, distance.has_value(), oncoming);
    case OrderKind::Charge: {
        const bool may_meet = !given && !pursues && oncoming.contains(held.target);
        make_charge(rehearsal, proposed, held.target, order.id.empty() ? nullptr : &order,
                    may_meet ? run_to_meeting(rehearsal, proposed.pieces.front(), held.target) : given);
        return proposed.distance.has_value();
    }
    case OrderKind::Wheel:
        units.wheel(held.degrees);
        break;
    case OrderKind::Pivot:
        units.pivot(held.degrees);
        break;
    case OrderKind::AboutFace:
        units.in_place([](const Unit& unit) { return Action{act::Pivot{{unit.id}, 180}}; });
        break;
    case OrderKind::Form:
    case OrderKind::OpenOrClose:
        units.in_place([&](const Unit& unit) {
            return Action{change_of(rehearsal, unit, held, order.does == OrderKind::OpenOrClose)};
        });
        break;
    case OrderKind::Reform:
        units.in_place([](const Unit& unit) { return Action{act::Reform{unit.id}}; });
        break;
    case OrderKind::Nothing:
        break;
    }
    return true;
}

} // namespace sandtable::play
