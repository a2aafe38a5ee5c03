// When reinforcements may and must come on.
#include "arrivals.hpp"

#include "entrances.hpp"
#include "exits.hpp"
#include "rules/sequence/victory.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/scenario.hpp"

namespace sandtable::rules {
namespace {

/// The unit that a character goes with, if he has joined one.
const Unit* host_of(const Battle& battle, const Piece& piece) {
    const Character* character = battle.character(piece.id);
    return character && character->joined() ? battle.unit(character->leads) : nullptr;
}

bool is_turn_of(const Battle& battle, const std::string& side) {
    return !battle.stage || battle.stage->turn_of.empty() || battle.stage->turn_of == side;
}

bool stands_on_table(const Battle& battle, const Piece& piece) {
    const Unit* unit = battle.unit(piece.id);
    const Unit* body = unit ? unit : host_of(battle, piece);
    return body ? body->on_table() : piece.at.has_value();
}

bool is_due(const Battle& battle, const Arrival& arrival, const Piece& piece) {
    const auto& put_off = battle.scenario.so_far.put_off;
    const bool waits = put_off.contains(piece.id) && put_off.at(piece.id) == battle.turn;
    return battle.turn >= arrival.turn && !waits && is_turn_of(battle, piece.side) && !host_of(battle, piece) &&
           is_to_come(battle, piece);
}

bool is_at_entrance(Step& step, const Piece& piece) {
    const std::optional<Entrance> entrance = entrance_now(step.world(), piece);
    if (!entrance) {
        return true; // The lack of its place is a finding.
    }
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    if (const Unit* unit = step.battle.unit(piece.id)) {
        const Arrangement& laid = step.arrangement(*unit);
        return is_at(*entrance, {&laid.footprint, laid.body()}, tolerance);
    }
    const Stand stand = *step.stand_of(*step.battle.character(piece.id));
    const Footprint ground(std::array{Box::at({}, stand.size)}, stand.pose);
    return is_at(*entrance, {&ground, stand.box()}, tolerance);
}

void judge_arrival(Step& step, const Battle& before, const Arrival& arrival, const Piece& piece) {
    const Citation citation{Origin::House, "the scenario"};
    if (host_of(before, piece)) {
        return; // He comes as his unit does.
    }
    if (step.battle.turn < arrival.turn) {
        step.forbid(messages::not_due_yet(piece, arrival.turn), citation);
    } else if (!is_turn_of(step.battle, piece.side)) {
        step.forbid(messages::not_their_turn_to_arrive(piece, *step.battle.side(piece.side)), citation);
    }
    if (const auto over = why_over(step.battle)) {
        step.forbid(over->message);
    }
    if (!is_at_entrance(step, piece)) {
        step.forbid(messages::wrong_entrance(piece, way_of(step.ruleset, step.battle, arrival)), citation);
    }
}

void follow_reinforcement(Step& step, const Battle& before, const Arrival& arrival, const std::string& id) {
    const Piece* was = before.piece(id);
    const Piece* is = step.battle.piece(id);
    if (!was || !is || stands_on_table(before, *was) == stands_on_table(step.battle, *is)) {
        return;
    }
    Ids& withdrawn = step.battle.scenario.so_far.withdrawn;
    std::erase(withdrawn, id);
    if (stands_on_table(before, *was)) {
        withdrawn.push_back(id);
    } else {
        judge_arrival(step, before, arrival, *is);
    }
}

void follow_exits(Step& step, const Battle& before) {
    auto& left_by = step.battle.scenario.so_far.left_by;
    for (const std::size_t i : which_differ(before.units, step.battle.units)) {
        if (i >= before.units.size()) {
            break;
        }
        const Unit& was = *before.units[i];
        const Unit& is = *step.battle.units[i];
        if (was.on_table() == is.on_table() || was.id != is.id) {
            continue;
        }
        if (was.on_table() && !left_by.contains(was.id)) {
            note_exit(step, was);
        } else if (is.on_table() && left_by.erase(is.id) > 0) {
            if (!step.ruleset.movement.leaving) { // That rule has had its say.
                step.forbid(messages::left_for_good(is));
            }
            step.unit(was.id).trail.left_table = false;
        }
    }
}

} // namespace

bool is_to_come(const Battle& battle, const Piece& piece) {
    const Scenario& scenario = battle.scenario;
    if (scenario.arrivals.empty()) {
        return false;
    }
    const Unit* host = host_of(battle, piece);
    const Piece& body = host ? *host : piece;
    return scenario.arrival_of(body.id) && !stands_on_table(battle, body) && !body.trail.left_table &&
           !has(scenario.so_far.withdrawn, body.id);
}

std::vector<Owed> arrivals_due(const Ruleset& ruleset, const Battle& battle) {
    std::vector<Owed> due;
    for (const Arrival& arrival : battle.scenario.arrivals) {
        for (const std::string& id : arrival.pieces) {
            if (const Piece* piece = battle.piece(id); piece && is_due(battle, arrival, *piece)) {
                due.push_back({.subject = *battle.subject(id),
                               .kind = Owed::Kind::Arrival,
                               .message = messages::still_to_arrive(*piece, way_of(ruleset, battle, arrival))});
            }
        }
    }
    return due;
}

void judge_comings_and_goings(Step& step, const Battle& before) {
    if (before.turn == 0) {
        return;
    }
    follow_exits(step, before);
    for (const Arrival& arrival : step.battle.scenario.arrivals) {
        for (const std::string& id : arrival.pieces) {
            follow_reinforcement(step, before, arrival, id);
        }
    }
}

void put_off_arrival(Step& step, Subject piece) {
    const std::string& id = step.battle.id_of(piece);
    step.battle.scenario.so_far.put_off[id] = step.battle.turn;
    step.log(messages::arrival_waits(step.battle.name_of(piece)), {id});
}

} // namespace sandtable::rules
