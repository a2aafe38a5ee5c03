// Who moves with whom, and in which order.
#include "rehearsal.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/play/arrivals.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::play {
namespace {

/// Units that carry out the same orders together.
struct MovingParty {
    Ids units;
    HeldOrders orders;       ///< Only those that do something.
    double lead = unbounded; ///< How far forward it stands, on the way that it goes. Those who stay put come first.
    Vec intent;              ///< The straight move that it would make if nothing stopped it.
    Message fault;           ///< Why its rules cannot be worked out.
};

HeldOrders active_orders(const Ruleset& ruleset, const Unit& unit) {
    HeldOrders active = unit.orders;
    std::erase_if(active, [&](const HeldOrder& held) {
        const Order* order = ruleset.orders.find(held.order);
        if (order && order->does == OrderKind::Reform) { // One that takes a test is owed as that test.
            return unit.this_turn.tried_reform || (ruleset.reform && ruleset.reform->pass);
        }
        return !order || (order->does == OrderKind::Nothing && order->gun.empty());
    });
    return active;
}

void estimate_move(const Rehearsal& table, MovingParty& party) {
    const auto kind_of = [&](const HeldOrder& held) { return table.ruleset().orders.find(held.order)->does; };
    const auto straight = std::ranges::find_if(
        party.orders, [&](const HeldOrder& held) { return heading_of(kind_of(held)).has_value(); });
    if (straight == party.orders.end()) {
        return;
    }
    const Battle& battle = table.battle();
    const int turn = *heading_of(kind_of(*straight));
    const Vec forward = ahead_of(facing_of_side(battle, *battle.side(battle.unit(party.units.front())->side)) + turn);
    double length = straight->distance.value_or(unbounded);
    party.lead = -unbounded;
    for (const std::string& id : party.units) {
        ProposedMove unused;
        const std::optional<double> left = table.move_left(id, unused);
        const double pace = table.routes().pace(*battle.subject(id), *table.ruleset().orders.find(straight->order));
        length = std::min(length, left ? *left * pace : straight->distance.value_or(0));
        // Those who retire or step aside make room for those who follow them.
        party.lead =
            std::max(party.lead, dot(table.laid(id)->at->position, forward) + (turn != 0 ? limits::length : 0));
    }
    party.intent = ahead_of(table.laid(party.units.front())->at->facing + turn) * length;
}

/// In the order of what is owed. A brigade is one party where the ruleset holds brigades together.
std::vector<MovingParty> parties_of(const Game& game, const std::vector<rules::Owed>& all) {
    const Ruleset& ruleset = *game.ruleset;
    std::vector<MovingParty> parties;
    std::multimap<std::string, std::size_t> of_brigade;
    for (const rules::Owed& owed : all) {
        if (owed.kind != rules::Owed::Kind::CarryOut) {
            continue;
        }
        const Unit& unit = *game.battle.units[owed.subject.index];
        const HeldOrders orders = active_orders(ruleset, unit);
        const bool together =
            ruleset.brigade && !unit.brigade.empty() && ruleset.orders.find(owed.id)->does != OrderKind::Charge;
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
    return parties;
}

/// For parties that move at the same time: puts those in front first, and answers what each unit means to do.
Intents line_up(const Rehearsal& table, std::vector<MovingParty>& parties) {
    Intents intents;
    for (MovingParty& party : parties) {
        try {
            estimate_move(table, party);
        } catch (const expr::Error& error) {
            party.fault = rules::explained(table.ruleset(), error);
        }
        for (const std::string& id : party.units) {
            intents.emplace(id, party.intent);
        }
    }
    std::ranges::stable_sort(parties, std::greater(), &MovingParty::lead);
    return intents;
}

/// An earlier move may have destroyed a unit, engaged it, or let it change its order.
bool still_to_act(const Rehearsal& table, const std::string& id) {
    const Unit* unit = table.battle().unit(id);
    return table.laid(id) && !unit->orders.empty() && !unit->this_turn.may_reorder &&
           !is_engaged(table.ruleset(), *unit) && !is_routing(table.ruleset(), *unit);
}

/// False if the orders cannot be carried out until a distance is given. A unit that can do nothing stays where it is,
/// and owes no more.
bool carry_out_all(Rehearsal& rehearsal, ProposedMove& proposed, const MovingParty& party,
                   std::optional<double> distance, const Intents& oncoming) {
    if (std::ranges::none_of(party.units, [&](const std::string& id) { return still_to_act(rehearsal, id); })) {
        return true;
    }
    for (const HeldOrder& held : party.orders) {
        if (!carry_out(rehearsal, proposed, *rehearsal.ruleset().orders.find(held.order), held, distance, oncoming)) {
            return false;
        }
    }
    for (const std::string& id : party.units) {
        if (still_to_act(rehearsal, id) && !rehearsal.battle().unit(id)->this_turn.acted) {
            rehearsal.attempt({{act::Skip{id, std::string(spelling(Activity::Order))}}});
        }
    }
    return true;
}

Adjustment adjustment_for(const Adjustments& adjustments, const std::string& id) {
    return adjustments.contains(id) ? adjustments.at(id) : Adjustment();
}

void leave_undone(ProposedMove& proposed, const Message& why) {
    proposed.has_distance = true;
    proposed.distance.reset();
    proposed.note = why;
}

/// A move is made whole or not at all. One whose rules cannot be worked out is left undone, with the reason.
void try_move(Draft& draft, ProposedMove& proposed, const std::function<bool()>& work) {
    Draft::Mark start = draft.mark();
    try {
        if (work()) {
            return;
        }
        proposed.distance.reset();
    } catch (const expr::Error& error) {
        leave_undone(proposed, rules::explained(draft.ruleset(), error));
    }
    draft.go_back(std::move(start));
}

/// A commander whom his brigade has left behind, as by a charge, goes after it with what is left of his
/// move.
void bring_commanders_up(Rehearsal& rehearsal) {
    for (const Finding& gap : rehearsal.draft.findings_on_moves()) {
        const std::string& id = gap.subjects.front();
        const Character* commander = gap.code == code::brigade_leader_gap ? rehearsal.battle().character(id) : nullptr;
        if (!commander || !commander->at || gap.accepted || !gap.line) {
            continue;
        }
        const auto [near, far] = std::ranges::minmax({gap.line->from, gap.line->to}, {},
                                                     [&](Vec end) { return norm(end - commander->at->position); });
        const double wanted = gap.line->length() - gap.limit.value_or(0) / 2;
        ProposedMove unused;
        const double length = std::min(wanted, rehearsal.move_left(id, unused).value_or(wanted));
        const Vec way = (far - near) * (1 / gap.line->length());
        rehearsal.go({length}, [&](double part) { return Actions{{act::Move{{id}, way * part}}}; }, Avoid::AnyFinding);
    }
}

std::vector<ProposedMove> make_arrivals(Draft& draft, const std::vector<rules::Owed>& owed) {
    const ArrivalProposal proposal = propose_arrivals(draft.game(), owed);
    draft.add(proposal.actions);
    std::vector<ProposedMove> moves(proposal.arrivals.size());
    std::ranges::transform(proposal.arrivals, moves.begin(), [](const ProposedArrival& each) {
        return ProposedMove{.pieces = {each.piece}, .task = messages::task_arrive(each.way), .note = each.where};
    });
    return moves;
}

} // namespace

Proposal propose_moves(const Game& game, const std::vector<rules::Owed>& owed, const Adjustments& adjustments,
                       const Progress& progress) {
    Draft draft{Position(game)};
    std::vector<ProposedMove> moves = make_moves(draft, owed, adjustments, progress);
    return {std::move(moves), draft.actions()};
}

std::vector<ProposedMove> make_moves(Draft& draft, const std::vector<rules::Owed>& owed, const Adjustments& adjustments,
                                     const Progress& progress) {
    if (!owed.empty() && owed.front().kind == rules::Owed::Kind::Arrival) {
        return make_arrivals(draft, owed);
    }
    const Game game = draft.game();
    const Ruleset& ruleset = *game.ruleset;
    Rehearsal rehearsal(draft);
    std::vector<MovingParty> parties = parties_of(game, owed);
    const Phase* phase = game.battle.stage ? ruleset.phases.find(game.battle.stage->phase) : nullptr;
    Intents oncoming = phase && phase->one_at_a_time ? Intents() : line_up(rehearsal, parties);
    std::vector<ProposedMove> moves;
    const auto all = std::ranges::count(owed, rules::Owed::Kind::Move, &rules::Owed::kind) + std::ssize(parties);
    const auto report_progress = [&] { progress(static_cast<double>(moves.size()) / static_cast<double>(all)); };
    for (const rules::Owed& each : owed) {
        if (each.kind == rules::Owed::Kind::Move) {
            report_progress();
            const std::string& id = game.battle.id_of(each.subject);
            ProposedMove& proposed =
                moves.emplace_back(Ids{id}, Message::plain(ruleset.compulsory_moves.name_of(each.id)));
            try_move(draft, proposed, [&] {
                make_compulsory_move(rehearsal, proposed, each, adjustment_for(adjustments, id));
                return true;
            });
        }
    }
    for (const MovingParty& party : parties) {
        report_progress();
        ProposedMove& proposed =
            moves.emplace_back(party.units, rules::orders_phrase(ruleset, game.battle, party.orders));
        for (const std::string& id : party.units) {
            oncoming.erase(id);
        }
        if (!party.fault.empty()) {
            leave_undone(proposed, party.fault);
            continue;
        }
        try_move(draft, proposed, [&] {
            return carry_out_all(rehearsal, proposed, party, adjustment_for(adjustments, party.units.front()).distance,
                                 oncoming);
        });
    }
    if (ruleset.brigade && ruleset.brigade->leader_distance && !parties.empty() && phase && !phase->one_at_a_time &&
        has(phase->allows, spelling(Activity::Move))) {
        ProposedMove unlisted;
        try_move(draft, unlisted, [&] {
            bring_commanders_up(rehearsal);
            return true;
        });
    }
    return moves;
}

} // namespace sandtable::play
