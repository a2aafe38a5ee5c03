// Proposing a compulsory move.
#include "rehearsal.hpp"
#include "sandtable/geometry/sweep.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/contacts.hpp"

namespace sandtable::play {
namespace {

/// The facing that leads away from what caused the move: square to the edge if they touch. With no cause it is toward
/// the unit's own edge of the table.
double way_away(const Rehearsal& table, std::size_t unit, const std::string& cause, bool runs) {
    constexpr std::array from_arc{180, 90, -90, 0}; // In the order of rules::Arc.
    const Battle& battle = table.battle();
    const UnitReport& own = table.report().units[unit];
    const Footprint* theirs = rules::footprint_of(battle, table.report(), cause);
    rules::Contacts contacts = rules::contacts_of(table.ruleset(), battle, table.report(), unit);
    std::ranges::stable_partition(contacts,
                                  [&](const rules::Contact& each) { return battle.units[each.with]->id == cause; });
    if (!contacts.empty()) {
        const Vec touching = table.report().units[contacts.front().with].footprint.nearest(own.body().centre);
        return own.at->facing + from_arc.at(static_cast<std::size_t>(rules::arc_at(own.body(), touching)));
    }
    if (theirs && !theirs->empty()) {
        return facing_of(own.body().centre - theirs->hull().centre);
    }
    return 180 + (runs ? facing_of_side(battle, *battle.side(battle.units[unit]->side)) : own.at->facing);
}

double way_of(const Rehearsal& table, std::size_t unit, const CompulsoryMove& move, const std::string& cause) {
    constexpr std::array turns{180, 0, -90, 90}; // In the order of effect::Way.
    if (move.way < effect::Way::Away) {
        return table.report().units[unit].at->facing + turns.at(static_cast<std::size_t>(move.way));
    }
    return way_away(table, unit, cause, move.runs) + (move.way == effect::Way::Toward ? 180 : 0);
}

/// The unit, and any who go with it.
Ids movers_of(const Rehearsal& table, const std::string& unit, const CompulsoryMove& move) {
    const Battle& battle = table.battle();
    Ids ids{unit};
    for (std::size_t next = 0; move.whole_fight && next < ids.size(); ++next) {
        std::ranges::copy_if(battle.unit(ids[next])->opponents, std::back_inserter(ids),
                             [&](const std::string& id) { return !has(ids, id) && table.laid(id); });
    }
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        const auto directs = table.report().characters[i].directs;
        if (battle.characters[i]->at && directs && has(ids, battle.units[*directs]->id)) {
            ids.push_back(battle.characters[i]->id);
        }
    }
    return ids;
}

/// How far one of the movers can go before an enemy, or ground that it cannot enter, is in the way. A fight that
/// moves as one cannot pass friends either.
double clear_run(const Rehearsal& table, const Ids& movers, std::size_t unit, Vec by, bool passes_friends) {
    const Battle& battle = table.battle();
    const Box& hull = table.report().units[unit].footprint.hull();
    const Sweep sweep{{by}};
    const Bounds swept = sweep.bounds_of(hull);
    double share = 1;
    const auto stop_at = [&](const Spans& spans) {
        if (!spans.empty() && spans.front().from > 0) {
            share = std::min(share, spans.front().from - 2 * table.clearance() / norm(by));
        }
    };
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Footprint& theirs = table.report().units[i].footprint;
        if (swept.meets(theirs.bounds()) && !has(movers, battle.units[i]->id) &&
            !(passes_friends && battle.units[i]->side == battle.units[unit]->side)) {
            stop_at(sweep.over(hull, theirs.hull(), table.clearance() - 1));
        }
    }
    for (const Terrain& terrain : *battle.terrain) {
        const TerrainType* type = table.ruleset().terrain.find(terrain.type);
        if (type && swept.meets(terrain.region.bounds()) &&
            rules::reckon(table.ruleset(), battle, table.report(), {Holder::Unit, unit}, type->passable).number == 0) {
            stop_at(sweep.over(hull, terrain.region));
        }
    }
    return std::max(0.0, share) * norm(by);
}

double room_for(const Rehearsal& table, const Ids& movers, const CompulsoryMove& move, double way, double length) {
    double room = length;
    for (const std::string& id : movers) {
        if (const auto unit = table.battle().unit_index(id); unit && length > 0) {
            room = std::min(room, clear_run(table, movers, *unit, ahead_of(way) * length, !move.whole_fight));
        }
    }
    return room;
}

/// The nearest way to the one wanted along which the whole move can be made or, failing that, the most of it.
double way_round(const Rehearsal& table, const Ids& movers, const CompulsoryMove& move, double wanted, double length) {
    constexpr std::array veers{0, 15, -15, 30, -30, 45, -45, 60, -60, 90, -90};
    return wanted + std::ranges::max(veers, {}, [&](int veer) {
               return std::round(room_for(table, movers, move, wanted + veer, length));
           });
}

Action move_along(const Ids& movers, const CompulsoryMove& move, double way, double length) {
    act::Move action{movers, ahead_of(way) * length, move.id};
    if (move.faces != Faces::Same && length > 0) {
        action.facing = normal_angle(way + (move.faces == Faces::Backward ? 180 : 0));
    }
    return {action};
}

/// Goes on past any friends that it would end on. Unset if there is no room beyond them.
std::optional<double> run_clear(Rehearsal& rehearsal, const Ids& movers, const CompulsoryMove& move, double way,
                                double length) {
    constexpr int step = 10;
    constexpr int most_extra = 300;
    const double room = room_for(rehearsal, movers, move, way, length + most_extra);
    for (int extra = 0; extra <= most_extra && within(length + extra, room); extra += step) {
        if (rehearsal.attempt({move_along(movers, move, way, length + extra)}, Avoid::Overlaps).empty()) {
            return length + extra;
        }
    }
    return std::nullopt;
}

} // namespace

void make_compulsory_move(Rehearsal& rehearsal, ProposedMove& proposed, const rules::Owed& owed,
                          const Adjustment& adjustment) {
    const std::string id = proposed.pieces.front();
    const CompulsoryMove& move = *rehearsal.ruleset().compulsory_moves.find(owed.id);
    const auto unit = rehearsal.battle().unit_index(id);
    proposed.is_compulsory = proposed.has_distance = true;
    if (!unit || std::ranges::count(rehearsal.battle().units[*unit]->owed_moves, move.id, &OwedMove::move) == 0) {
        proposed.has_distance = false; // It has gone with another.
        return;
    }
    const rules::Reckoning usual = move.distance
                                       ? rules::reckon(rehearsal.ruleset(), rehearsal.battle(), rehearsal.report(),
                                                       {Holder::Unit, *unit}, *move.distance, owed.target)
                                       : rules::Reckoning();
    proposed.blanks = usual.blanks;
    if (!usual.number && !adjustment.distance) {
        proposed.note = messages::no_distance_known();
        return;
    }
    const double length = std::max(0.0, adjustment.distance ? *adjustment.distance : *usual.number);
    const Ids movers = movers_of(rehearsal, id, move);
    double way = way_of(rehearsal, *unit, move, owed.target) + adjustment.veer;
    if (move.runs && adjustment.veer == 0) {
        way = way_round(rehearsal, movers, move, way, length);
    }
    proposed.distance = move.runs ? run_clear(rehearsal, movers, move, way, length) : std::nullopt;
    if (proposed.distance) {
        const UnitReport* now = rehearsal.laid(id);
        if (rehearsal.ruleset().movement.leaving && now &&
            is_routing(rehearsal.ruleset(), *rehearsal.battle().unit(id)) &&
            !within(rehearsal.battle().table_bounds().overhang(now->footprint.bounds()),
                    tolerance_of(rehearsal.ruleset(), rehearsal.battle()).length)) {
            proposed.note = messages::runs_off();
        }
        return;
    }
    Message why;
    proposed.distance = rehearsal.go_furthest(
        room_for(rehearsal, movers, move, way, length),
        [&](double part) { return Actions{move_along(movers, move, way, part)}; },
        move.runs ? Avoid::Overlaps : Avoid::OverlapsAndEdge, why);
    if (proposed.distance == 0 && !rehearsal.attempt({move_along(movers, move, way, 0)}).empty()) {
        rehearsal.attempt({{act::Skip{id, move.id}}});
    }
    if (!within(length, *proposed.distance)) {
        proposed.note = messages::falls_short(Stated{length});
        if (!move.blocked.empty()) {
            rehearsal.attempt({{act::RaiseEvent{id, move.blocked}}});
        }
    }
}

} // namespace sandtable::play
