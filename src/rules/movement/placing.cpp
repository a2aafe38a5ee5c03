// Putting a piece at a pose: from reserve, by hand, or as the real table shows it.
#include "movement.hpp"
#include "obstacles.hpp"
#include "rules/actions/perform.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/doubt.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

void bring_on(Step& step, Unit& unit, Pose at) {
    if (step.in_battle() && unit.this_turn.move_left <= 0) {
        step.forbid(messages::no_move_left(unit));
    }
    cross_table_edge(step, unit, false, true);
    unit.at = at;
    forbid_contact(step, unit, {}, step.arrangement(unit).footprint);
    unit.this_turn.moved = unit.this_turn.moved || step.in_battle();
    step.log(messages::unit_arrives(unit), {unit.id});
}

void take_off(Step& step, Unit& unit) {
    if (step.battle.stage && unit.on_table() && !is_routing(step.ruleset, unit)) {
        require_allowed(step, spelling(Activity::Move), {step.subject(unit)});
    }
    cross_table_edge(step, unit, unit.on_table(), false);
    if (unit.loose()) {
        unit = formed(step.ruleset, unit, {}, tolerance_of(step.ruleset, step.battle));
    }
    unit.at.reset();
    unit.emplaced.reset();
    step.log(messages::unit_departs(unit), {unit.id});
}

/// How far a traced pose may be from the present one and still be the same.
double slack_of(const Step& step, const act::Place& action) {
    return std::max(action.error,
                    step.records_table && step.in_battle() ? tolerance_of(step.ruleset, step.battle).length : 0);
}

double furthest_shift(const Box& body, const Motion& motion) {
    double furthest = 0;
    for (const Vec corner : body.corners()) {
        furthest = std::max(furthest, norm(motion(corner) - corner));
    }
    return furthest;
}

/// Puts a unit where it has really stood all along, which is no move.
void correct_place(Unit& unit, const Motion& motion, double error) {
    if (unit.at) {
        unit.at = motion(*unit.at);
    }
    for (LooseStand& stand : unit.stands) {
        stand.pose = motion(stand.pose);
    }
    if (unit.emplaced) {
        unit.emplaced = motion(*unit.emplaced);
    }
    unit.trail.error = error;
}

/// Whether the real table shows the piece where it is. It then stays, no better placed than the two poses agree.
bool stays_put(const Step& step, Piece& piece, const Box& body, const Motion& motion, const act::Place& action) {
    const double furthest = furthest_shift(body, motion);
    if (!step.records_table || !within(furthest, slack_of(step, action))) {
        return false;
    }
    piece.trail.error = action.error > 0 ? std::hypot(action.error, furthest) : 0;
    return true;
}

/// The pieces as they stood when this turn began.
const Forces* at_start_of_turn(const Step& step) {
    return step.battle.past_turns.empty() ? nullptr : &*step.battle.past_turns.back();
}

/// A photograph of a piece that has moved already says where that move ended. What it has `spent` then changes only by
/// how much further it is from where it began, which is `further`, and not by the whole of `travel`.
void correct_move(Step& step, Movement move, double& spent, double further, double travel) {
    spent = std::max(0.0, spent + further) - travel;
    move.saved = travel - further;
    move_all(step, move);
    spent = std::max(0.0, spent);
}

/// Already on the table, a unit gets to a place by moving, with all that follows from that.
void place_unit(Step& step, Unit& unit, Pose at, const act::Place& action) {
    const Arrangement& was = step.arrangement(unit);
    Movement move{.motion = Motion::between(*was.at, at), .kind = MoveKind::Placed, .together = {unit.id}};
    if (stays_put(step, unit, was.footprint.hull(), move.motion, action)) {
        return;
    }
    if (!unit.this_turn.moved && unit.owed_moves.empty() &&
        only_corrects(furthest_shift(was.footprint.hull(), move.motion), unit.trail.error, action.error)) {
        correct_place(unit, move.motion, action.error);
        return;
    }
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    const Vec middle = was.body().centre;
    move.faces_about = step.ruleset.movement.about_face &&
                       within(180 - std::abs(move.motion.degrees), step.records_table ? tolerance.angle : 0) &&
                       within(norm(move.motion(middle) - middle), slack_of(step, action));
    const bool photographed = action.error > 0 && step.in_battle();
    const Unit* first = photographed && at_start_of_turn(step) ? at_start_of_turn(step)->unit(unit.id) : nullptr;
    unit.trail.error = action.error;
    if (photographed && !unit.owed_moves.empty()) {
        move_all(step, {move.motion,
                        MoveKind::Compulsory,
                        step.ruleset.compulsory_moves.find(unit.owed_moves.front().move),
                        {unit.id}});
    } else if (first && first->on_table() && unit.this_turn.moved && !move.faces_about) {
        const Arrangement& start = step.arrangement(*first);
        const auto from_start = [&](Pose to) {
            return furthest_travel(start.footprint, Motion::between(*start.at, to));
        };
        correct_move(step, move, unit.this_turn.distance, from_start(at) - from_start(*was.at),
                     furthest_travel(was.footprint, move.motion));
    } else {
        travel(step, move);
    }
    if (unit.at && norm(unit.at->position - at.position) < noise) {
        unit.at = at;
    }
    unit.trail.error = action.error; // Crossing the table's edge begins a new trail.
}

void ride_to_place(Step& step, Character& character, const Stand& was, Pose at) {
    const Movement move{.motion = Motion::between(was.pose, at), .kind = MoveKind::Placed, .together = {character.id}};
    const Character* first = at_start_of_turn(step) ? at_start_of_turn(step)->character(character.id) : nullptr;
    if (character.trail.error == 0 || character.move_spent == 0 || !first || !first->at) {
        travel(step, move);
        return;
    }
    const Vec start = Box::at(*first->at, was.size).centre;
    const Vec from = was.box().centre;
    const Vec to = move.motion(from);
    correct_move(step, move, character.move_spent, norm(to - start) - norm(from - start), norm(to - from));
}

void place_character(Step& step, Character& character, const std::optional<Pose>& at, const act::Place& action) {
    const std::optional<Stand> was = step.stand_of(character);
    if (at && was && stays_put(step, character, was->box(), Motion::between(was->pose, *at), action)) {
        return;
    }
    if (at && character.at && character.move_spent == 0 &&
        only_corrects(furthest_shift(was->box(), Motion::between(was->pose, *at)), character.trail.error,
                      action.error)) {
        character.at = at;
        character.trail.error = action.error;
        return;
    }
    character.trail.error = action.error;
    if (at && was && step.in_battle()) {
        ride_to_place(step, character, *was, *at);
    } else {
        if ((at || was) && !is_to_come(step.battle, character)) {
            require_allowed(step, spelling(Activity::Move), {step.subject(character.id)});
        }
        cross_table_edge(step, character, was.has_value(), at.has_value());
        step.log(at ? messages::character_arrives(character) : messages::character_departs(character), {character.id});
    }
    if (character.joined() || !at) {
        character.leads.clear();
    }
    character.at = at;
    character.trail.error = at ? action.error : 0;
}

} // namespace

void perform(Step& step, const act::Place& action) {
    step.require_piece(action.id);
    std::optional<Pose> at = action.at;
    if (at) {
        require_storable(at->position);
        at->facing = normal_angle(at->facing);
    }
    step.records_table = action.traced || action.error > 0;
    if (!step.battle.unit(action.id)) {
        place_character(step, step.character(action.id), at, action);
        return;
    }
    Unit& unit = step.unit(action.id);
    if (!at) {
        take_off(step, unit);
        unit.trail.error = 0;
    } else if (unit.on_table()) {
        place_unit(step, unit, *at, action);
    } else {
        const auto come_on = [&] {
            bring_on(step, unit, *at);
            unit.trail.error = action.error;
        };
        if (is_to_come(step.battle, unit)) {
            come_on(); // The scenario says when, whatever the phase.
        } else {
            do_activity(step, Activity::Move, {unit.id}, come_on);
        }
    }
}

} // namespace sandtable::rules
