// Carrying out orders.
#include "rehearsal.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::play {
namespace {

/// Units that carry out the same orders together.
struct Party {
    Ids units;
    HeldOrders orders; ///< Only those that do something.
    double lead = 0;   ///< How far forward it stands, on the way that it goes.
    Vec intent;        ///< The straight move that it would make if nothing stopped it.
};

const Order& rule_of(const Ruleset& ruleset, const HeldOrder& held) {
    return *ruleset.orders.find(held.order);
}

HeldOrders active_orders(const Ruleset& ruleset, const Unit& unit) {
    HeldOrders active = unit.orders;
    std::erase_if(active, [&](const HeldOrder& held) {
        return rule_of(ruleset, held).does == OrderKind::Nothing && rule_of(ruleset, held).gun.empty();
    });
    return active;
}

void estimate_move(const Rehearsal& table, Party& party) {
    const auto straight = std::ranges::find_if(party.orders, [&](const HeldOrder& held) {
        return rule_of(table.ruleset(), held).does == OrderKind::Advance ||
               rule_of(table.ruleset(), held).does == OrderKind::Retire;
    });
    if (straight == party.orders.end()) {
        party.lead = unbounded;
        return;
    }
    const Battle& battle = table.battle();
    const int turn = rule_of(table.ruleset(), *straight).does == OrderKind::Retire ? 180 : 0;
    const Vec forward = ahead_of(facing_of_side(battle, *battle.side(battle.unit(party.units.front())->side)) + turn);
    double length = straight->distance.value_or(unbounded);
    party.lead = -unbounded;
    for (const std::string& id : party.units) {
        ProposedMove unused;
        length = std::min(length, table.move_left(id, unused).value_or(straight->distance.value_or(0)));
        // Those who retire make room for those who follow them.
        party.lead = std::max(party.lead, dot(table.laid(id)->at->position, forward) + (turn > 0 ? limits::length : 0));
    }
    party.intent = ahead_of(table.laid(party.units.front())->at->facing + turn) * length;
}

/// Those in front come first. A brigade is one party where the ruleset holds brigades together.
std::vector<Party> parties_of(const Rehearsal& table, const std::vector<rules::Owed>& all) {
    std::vector<Party> parties;
    std::multimap<std::string, std::size_t> of_brigade;
    for (const rules::Owed& owed : all) {
        if (owed.kind != rules::Owed::Kind::CarryOut || takes_a_test(table.ruleset(), owed)) {
            continue;
        }
        const Unit& unit = *table.battle().units[owed.subject.index];
        const HeldOrders orders = active_orders(table.ruleset(), unit);
        const bool together = table.ruleset().brigade && !unit.brigade.empty() &&
                              table.ruleset().orders.find(owed.id)->does != OrderKind::Charge;
        const auto [first, last] = of_brigade.equal_range(unit.brigade);
        const auto mates =
            std::find_if(first, last, [&](const auto& each) { return parties[each.second].orders == orders; });
        if (together && mates != last) {
            parties[mates->second].units.push_back(unit.id);
            continue;
        }
        if (together) {
            of_brigade.emplace(unit.brigade, parties.size());
        }
        parties.push_back({{unit.id}, orders});
    }
    for (Party& party : parties) {
        estimate_move(table, party);
    }
    std::ranges::stable_sort(parties, std::greater(), &Party::lead);
    return parties;
}

/// One party's orders being carried out. `waiting` are the parties that have yet to move.
class Performance {
public:
    Performance(Rehearsal& rehearsal, ProposedMove& proposed, std::span<const Party> waiting,
                std::optional<double> distance)
        : rehearsal_(rehearsal), proposed_(proposed), waiting_(waiting), distance_(distance) {}

    /// False if it cannot be done until a distance is given.
    bool carry_out(const HeldOrder& held) {
        const Order& order = rule_of(rehearsal_.ruleset(), held);
        if (!order.gun.empty()) {
            for_each_unit([&](const Unit& unit) { return act::Form{.id = unit.id, .gun = order.gun}; });
        }
        switch (order.does) {
        case OrderKind::Advance:
        case OrderKind::Retire:
            return go_straight(distance_ ? distance_ : held.distance, order.does == OrderKind::Retire ? 180 : 0);
        case OrderKind::Charge:
            make_charge(rehearsal_, proposed_, held.target, &order, distance_ ? distance_ : held.distance);
            return proposed_.distance.has_value();
        case OrderKind::Wheel:
            wheel(held.degrees);
            break;
        case OrderKind::AboutFace:
            for_each_unit([](const Unit& unit) { return act::Pivot{{unit.id}, 180}; });
            break;
        case OrderKind::Form:
        case OrderKind::OpenOrClose:
            for_each_unit(
                [&](const Unit& unit) { return change_of(unit, held, order.does == OrderKind::OpenOrClose); });
            break;
        case OrderKind::Reform:
            for_each_unit([](const Unit& unit) { return act::Reform{unit.id}; });
            break;
        case OrderKind::Nothing:
            break;
        }
        return true;
    }

private:
    [[nodiscard]] Ids units() const {
        Ids ids = proposed_.pieces;
        std::erase_if(ids, [&](const std::string& id) { return !rehearsal_.laid(id); });
        return ids;
    }

    void remark(const Message& note) { proposed_.note = proposed_.note.empty() ? note : proposed_.note; }

    template <class Make>
    void for_each_unit(const Make& make) {
        const Ruleset& ruleset = rehearsal_.ruleset();
        for (const std::string& id : units()) {
            const Action action{make(*rehearsal_.battle().unit(id))};
            if (const auto& change = ruleset.movement.change;
                change && std::holds_alternative<act::Form>(action.what)) {
                std::ranges::copy(rules::reckon(ruleset, rehearsal_.battle(), rehearsal_.report(),
                                                *rehearsal_.battle().subject(id), change->takes)
                                      .blanks,
                                  std::back_inserter(proposed_.blanks));
            }
            remark(rehearsal_.attempt({action}, Avoid::OverlapsAndEdge));
        }
    }

    [[nodiscard]] act::Form change_of(const Unit& unit, const HeldOrder& held, bool swaps_order) const {
        const Formation* formation = rehearsal_.ruleset().formations.find(held.formation);
        act::Form form =
            formation ? planning::with_formation(rehearsal_.game(), unit, *formation).order : act::Form{unit.id};
        if (swaps_order) {
            form.open = !rehearsal_.laid(unit.id)->measurements.open;
        }
        return form;
    }

    /// The units that can move at all, and the characters who go with them and do not stand in one.
    [[nodiscard]] Ids movers(const std::function<Action(const std::string&)>& least_move) {
        const Battle& battle = rehearsal_.battle();
        Ids ids = units();
        std::erase_if(ids, [&](const std::string& id) {
            const Outcome outcome = rules::apply(rehearsal_.ruleset(), battle, least_move(id), &rehearsal_.report());
            if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
                remark(refusal->message);
            }
            return std::holds_alternative<Refusal>(outcome);
        });
        const std::string commander =
            ids.empty() || !rehearsal_.ruleset().brigade ? "" : battle.unit(ids.front())->brigade;
        for (std::size_t i = 0; i < battle.characters.size(); ++i) {
            const Character& character = *battle.characters[i];
            const auto directs = rehearsal_.report().characters[i].directs;
            if (character.at && character.move_spent == 0 &&
                (directs ? has(ids, battle.units[*directs]->id) : character.id == commander)) {
                ids.push_back(character.id);
            }
        }
        return ids;
    }

    void wheel(double degrees) {
        const Ids ids =
            movers([&](const std::string& id) { return Action{act::Wheel{{id}, std::copysign(0.01, degrees)}}; });
        const auto box = rules::wheeling_box(rehearsal_.ruleset(), rehearsal_.battle(), ids);
        if (!box || degrees == 0) {
            return;
        }
        const double arc = 2 * box->half_width * std::abs(to_radians(degrees));
        Message why;
        rehearsal_.go_furthest(
            arc, [&](double part) { return Actions{{act::Wheel{ids, part == arc ? degrees : degrees * part / arc}}}; },
            Avoid::AnyFinding, why);
        remark(why);
    }

    /// A character takes the way of the first unit.
    [[nodiscard]] Vec way_of(const std::string& id, const Ids& ids, int turn) const {
        return ahead_of(rehearsal_.laid(rehearsal_.laid(id) ? id : ids.front())->at->facing + turn);
    }

    /// The share of its move at which a unit would meet an enemy that comes toward it at the same time.
    [[nodiscard]] double share_before_meeting(const std::string& id, Vec by) const {
        const Battle& battle = rehearsal_.battle();
        const auto& halt = rehearsal_.ruleset().movement.halt;
        const Footprint& own = rehearsal_.laid(id)->footprint;
        double share = 1;
        for (const Party& party : halt ? waiting_ : std::span<const Party>()) {
            for (const std::string& other : dot(party.intent, by) < 0 ? party.units : Ids()) {
                const UnitReport* theirs = rehearsal_.laid(other);
                const Vec closing = by - party.intent;
                if (!theirs || battle.unit(other)->side == battle.unit(id)->side ||
                    Sweep{{closing * 2}}.over(own.hull(), theirs->footprint.hull(), noise).empty()) {
                    continue;
                }
                const auto gap = rules::reckon(rehearsal_.ruleset(), battle, rehearsal_.report(), *battle.subject(id),
                                               halt->distance)
                                     .number;
                share =
                    std::min(share, rules::share_until(gap.value_or(0), norm(closing), [&](double part) {
                                        return shortest_line(own.moved({closing * part}), theirs->footprint)->length();
                                    }).value_or(1));
            }
        }
        return share;
    }

    /// How far the rules let all of them go.
    [[nodiscard]] double common_length(const Ids& ids, int turn, double wanted, Message& why) const {
        double length = wanted;
        for (const std::string& id : ids) {
            const Vec by = way_of(id, ids, turn) * wanted;
            const rules::Route route =
                rules::Routes(rehearsal_.ruleset(), rehearsal_.battle(), rehearsal_.report())
                    .of(*rehearsal_.battle().subject(id), {{by}}, rules::MoveKind::Straight, ids);
            if (!route.limits.empty() && wanted * route.free_share() < length) {
                const rules::Limit& limit = route.limits.front();
                length = std::max(0.0, wanted * limit.share - (limit.unit ? rehearsal_.clearance() : 0));
                why = limit.brief;
            }
            if (const double share = rehearsal_.laid(id) ? share_before_meeting(id, by) : 1;
                wanted * share < length - noise) {
                length = wanted * share;
                why = messages::meets_halfway();
            }
        }
        return length;
    }

    bool go_straight(std::optional<double> given, int turn) {
        const Ids ids = movers([&](const std::string& id) {
            return Action{act::Move{{id}, ahead_of(rehearsal_.laid(id)->at->facing + turn) * (2 * noise)}};
        });
        double wanted = given.value_or(unbounded);
        proposed_.has_distance = true;
        for (const std::string& id : ids) {
            const auto left = rehearsal_.move_left(id, proposed_);
            if (!left && !given && rehearsal_.laid(id)) {
                proposed_.note = messages::no_distance_known();
            }
            wanted = std::min(wanted, left.value_or(unbounded));
        }
        if (proposed_.note == messages::no_distance_known()) {
            return false;
        }
        const auto move = [&](double length) {
            Actions actions;
            for (const std::string& id : ids) {
                const Vec by = way_of(id, ids, turn) * length;
                auto* last = actions.empty() ? nullptr : &std::get<act::Move>(actions.back().what);
                if (last && last->by == by) {
                    last->ids.push_back(id);
                } else {
                    actions.push_back({act::Move{{id}, by}});
                }
            }
            return actions;
        };
        Message why;
        const double length = ids.empty() || wanted < noise ? 0 : common_length(ids, turn, wanted, why);
        proposed_.distance =
            rehearsal_.go_furthest(length, move, distance_ ? Avoid::OverlapsAndEdge : Avoid::AnyFinding, why);
        remark(why);
        return true;
    }

    Rehearsal& rehearsal_;
    ProposedMove& proposed_;
    std::span<const Party> waiting_;
    std::optional<double> distance_;
};

Adjustment adjustment_for(const Adjustments& adjustments, const std::string& id) {
    return adjustments.contains(id) ? adjustments.at(id) : Adjustment();
}

/// A move whose rules cannot be worked out is left undone, with the reason.
void try_move(Rehearsal& rehearsal, ProposedMove& proposed, const std::function<bool(Rehearsal&)>& work) {
    try {
        if (Rehearsal trial = rehearsal; work(trial)) {
            rehearsal = std::move(trial);
            return;
        }
    } catch (const expr::Error& error) {
        proposed.note = Message::plain(error.what());
    }
    proposed.distance.reset();
}

} // namespace

bool takes_a_test(const Ruleset& ruleset, const rules::Owed& owed) {
    return owed.kind == rules::Owed::Kind::CarryOut && ruleset.orders.find(owed.id)->does == OrderKind::Reform &&
           ruleset.reform && ruleset.reform->pass;
}

Proposal propose_moves(const Game& game, const std::vector<rules::Owed>& owed, const Adjustments& adjustments,
                       const Progress& progress) {
    const Ruleset& ruleset = *game.ruleset;
    Rehearsal rehearsal(game);
    std::vector<Party> parties;
    std::vector<ProposedMove> moves;
    try {
        parties = parties_of(rehearsal, owed);
    } catch (const expr::Error&) {
        return {}; // Any move would be refused, with the reason.
    }
    const auto all = std::ranges::count(owed, rules::Owed::Kind::Move, &rules::Owed::kind) + std::ssize(parties);
    const auto report_progress = [&] { progress(static_cast<double>(moves.size()) / static_cast<double>(all)); };
    for (const rules::Owed& each : owed) {
        if (each.kind == rules::Owed::Kind::Move) {
            report_progress();
            const std::string& id = game.battle.id_of(each.subject);
            ProposedMove& proposed =
                moves.emplace_back(Ids{id}, Message::plain(ruleset.compulsory_moves.name_of(each.id)));
            try_move(rehearsal, proposed, [&](Rehearsal& trial) {
                make_compulsory_move(trial, proposed, each, adjustment_for(adjustments, id));
                return true;
            });
        }
    }
    for (auto party = parties.cbegin(); party != parties.cend(); ++party) {
        report_progress();
        ProposedMove& proposed =
            moves.emplace_back(party->units, rules::orders_phrase(ruleset, game.battle, party->orders));
        try_move(rehearsal, proposed, [&](Rehearsal& trial) {
            Performance performance(trial, proposed, {party + 1, parties.cend()},
                                    adjustment_for(adjustments, party->units.front()).distance);
            if (!std::ranges::all_of(party->orders,
                                     [&](const HeldOrder& held) { return performance.carry_out(held); })) {
                return false;
            }
            for (const std::string& id : party->units) {
                if (trial.laid(id) && !trial.battle().unit(id)->this_turn.acted) {
                    trial.attempt({{act::Skip{id, std::string(spelling(Activity::Order))}}});
                }
            }
            return true;
        });
    }
    return {std::move(moves), rehearsal.actions()};
}

} // namespace sandtable::play
