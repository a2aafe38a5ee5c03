#include "rules/actions/step.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

#include <set>

namespace sandtable::rules {
namespace {

/// The fact, if a ruleset has it, that says whether a unit may move by order.
constexpr std::string_view can_move_fact = "can_move";

/// One motion of some pieces together.
struct Movement {
    enum class Kind { Move, Wheel, Pivot };

    Motion motion;
    Kind kind = Kind::Move;
    const CompulsoryMove* because = nullptr;
};

void require_mobility(Step& step, Unit& unit, const PieceScope& scope, const Movement& move) {
    const GunState* gun = gun_state_of(step.ruleset, unit);
    const double degrees = std::abs(move.motion.degrees);
    if (gun && gun->wheels_only && degrees > 0 && move.kind != Movement::Kind::Wheel) {
        step.forbid(messages::wheels_only(unit, gun->name), gun->citation);
    }
    const Fact* fact = step.ruleset.facts.match(can_move_fact);
    if (!fact || scope.fact(fact - step.ruleset.facts.data()).is_true() ||
        !scope.fact(fact - step.ruleset.facts.data()).known) {
        return;
    }
    const Citation& citation = scope.rule_for(fact - step.ruleset.facts.data()).citation;
    if (gun && gun->aim_limit) {
        unit.this_turn.aimed += degrees;
        const Vec about = move.motion.about;
        const bool on_the_spot =
            norm(move.motion.shift) < noise && within(norm(step.arrangement(unit).body().nearest(about) - about),
                                                      tolerance_of(step.ruleset, step.battle).length);
        if (!on_the_spot || !within(unit.this_turn.aimed, *gun->aim_limit)) {
            step.forbid(messages::may_only_aim(unit, gun->name, format_number(*gun->aim_limit)), gun->citation);
        }
        return;
    }
    const Formation* formation = step.arrangement(unit).formation;
    step.forbid(formation ? messages::cannot_move_in(unit, formation->name) : messages::cannot_move(unit), citation);
}

/// Charges a move by order to the unit's turn, and answers which of the ruleset's notes it may set off.
std::vector<const MoveNote*> spend_move(Step& step, Unit& unit, double distance, const Movement& move) {
    const MovementRules& movement = step.ruleset.movement;
    const PieceScope scope = step.scope(unit);
    TurnState& turn = unit.this_turn;
    require_mobility(step, unit, scope, move);
    const std::optional<double> whole = whole_move(scope);
    const double allowed = whole.value_or(0) * turn.move_left;
    if (turn.move_left <= 0) {
        step.forbid(messages::no_move_left(unit));
    } else if (whole == 0) {
        step.forbid(messages::no_allowance(unit), movement.citation);
    } else if (whole && !within(turn.distance + distance, allowed)) {
        step.forbid(messages::past_allowance(unit, Measured{turn.distance + distance, allowed}, Stated{allowed}),
                    movement.citation);
    }
    std::vector<const MoveNote*> notes;
    for (const MoveNote& note : movement.notes) {
        if (note.before.holds(scope) && !has(turn.notes, note.id)) {
            notes.push_back(&note);
        }
    }
    if (step.ruleset.reads(Variable::NearestEnemy)) {
        turn.enemy_at_start = scope.variable(Variable::NearestEnemy).number;
    }
    const auto record = [](Ids& states, const auto* state) {
        if (state && !has(states, state->id)) {
            states.push_back(state->id);
        }
    };
    record(turn.moved_in, step.arrangement(unit).formation);
    record(turn.gun_moved, gun_state_of(step.ruleset, unit));
    turn.moved = true;
    turn.distance += distance;
    return notes;
}

/// Notes the terrain that the move sweeps over, and answers the events that it raises.
std::set<std::string> cross_terrain(const Step& step, Unit& unit, const Footprint& from, const Motion& motion) {
    std::set<std::string> events;
    for (const Terrain& terrain : *step.battle.terrain) {
        const TerrainType* type = step.ruleset.terrain.find(terrain.type);
        if (type && terrain.region.swept_by(from.hull(), motion) &&
            std::ranges::any_of(from.parts(), [&](const Box& part) { return terrain.region.swept_by(part, motion); })) {
            if (!has(unit.this_turn.crossed, type->id)) {
                unit.this_turn.crossed.push_back(type->id);
            }
            if (!type->crossing_raises.empty()) {
                events.insert(type->crossing_raises);
            }
        }
    }
    return events;
}

Message movement_sentence(const Unit& unit, const Movement& move, Measured distance) {
    const double degrees = move.motion.degrees;
    const std::string angle = format_number(std::abs(degrees), 1);
    if (move.because) {
        return messages::moves_because(unit, distance, move.because->name);
    }
    if (move.kind == Movement::Kind::Move) {
        return messages::moves(unit, distance);
    }
    if (move.kind == Movement::Kind::Wheel) {
        return (degrees < 0 ? messages::wheels_left : messages::wheels_right)(unit, angle, distance);
    }
    if (std::abs(degrees) == 180) {
        return messages::faces_about(unit, distance);
    }
    return (degrees < 0 ? messages::turns_left : messages::turns_right)(unit, angle, distance);
}

void move_unit(Step& step, Unit& unit, const Movement& move) {
    const Footprint from = step.arrangement(unit).footprint;
    const double distance = furthest_travel(from, move.motion);
    const auto events =
        step.in_battle() && distance > 0 ? cross_terrain(step, unit, from, move.motion) : std::set<std::string>();
    std::vector<const MoveNote*> notes;
    if (step.in_battle() && !move.because && distance > 0) {
        notes = spend_move(step, unit, distance, move);
    }
    if (unit.at) {
        unit.at = move.motion(*unit.at);
        require_storable(unit.at->position);
    }
    for (LooseStand& stand : unit.stands) {
        stand.pose = move.motion(stand.pose);
        require_storable(stand.pose.position);
    }
    step.log(movement_sentence(unit, move, Measured{distance}), {unit.id});
    if (move.because) {
        raise_event(step, step.subject(unit), move.because->id);
        if (move.because->disengages) {
            end_states(step, unit, StateMeaning::Combat);
        }
    }
    for (const std::string& event : events) {
        raise_event(step, step.subject(unit), event);
    }
    for (const MoveNote* note : notes) {
        if (const PieceScope scope = step.scope(unit); note->after.holds(scope)) {
            unit.this_turn.notes.push_back(note->id);
            step.log(scope.say(note->says), {unit.id});
        }
    }
}

void move_character(Step& step, Character& character, const Motion& motion) {
    const Stand from = *step.stand_of(character);
    if (character.joined()) {
        character.leads.clear();
    }
    character.at = motion(from.pose);
    require_storable(character.at->position);
    const double distance = norm(character.at->position - from.pose.position);
    step.log(distance < noise ? messages::character_turns(character)
                              : messages::character_moves(character, Measured{distance}),
             {character.id});
}

void require_on_table(const Step& step, const Ids& ids) {
    if (ids.empty()) {
        Step::reject(messages::no_piece_named());
    }
    for (const std::string& id : ids) {
        step.require_piece(id);
        const Unit* unit = step.battle.unit(id);
        if (unit ? !unit->on_table() : !step.stand_of(*step.battle.character(id))) {
            Step::refuse((unit ? messages::unit_in_reserve : messages::character_in_reserve)(step.battle.label_of(id)));
        }
    }
}

void move_all(Step& step, const Ids& ids, const Movement& move) {
    const std::set<std::string_view> moving(ids.begin(), ids.end());
    for (auto& character : step.battle.characters) {
        if (moving.contains(character->id) && !(character->joined() && moving.contains(character->leads))) {
            move_character(step, character.edit(), move.motion);
        }
    }
    for (auto& unit : step.battle.units) {
        if (moving.contains(unit->id)) {
            move_unit(step, unit.edit(), move);
        }
    }
}

void travel(Step& step, const Ids& ids, const Movement& move) {
    if (move.because) {
        move_all(step, ids, move);
    } else {
        do_activity(step, Activity::Move, ids, [&] { move_all(step, ids, move); });
    }
}

void place_unit(Step& step, Unit& unit, const std::optional<Pose>& at) {
    if (at && step.in_battle() && unit.this_turn.move_left <= 0) {
        step.forbid(messages::no_move_left(unit));
    }
    if (!at && unit.loose()) {
        unit = formed(step.ruleset, unit, {}, tolerance_of(step.ruleset, step.battle));
    }
    unit.at = at;
    unit.this_turn.moved = unit.this_turn.moved || (at && step.in_battle());
    step.log(at ? messages::unit_arrives(unit) : messages::unit_departs(unit), {unit.id});
}

} // namespace

void move_by_force(Step& step, Unit& unit, const CompulsoryMove& because, Vec by) {
    move_unit(step, unit, {.motion = {by}, .because = &because});
}

double furthest_travel(const Footprint& footprint, const Motion& motion) {
    double furthest = 0;
    for (const Box& part : footprint.parts()) {
        for (const Vec corner : part.corners()) {
            furthest = std::max(furthest, motion.travel(corner));
        }
    }
    return furthest;
}

std::optional<Box> wheeling_box(const Ruleset& ruleset, const Battle& battle, const Ids& ids) {
    const Action nothing;
    const Step view(ruleset, battle, nothing);
    std::optional<Frame> frame;
    std::vector<Box> bodies;
    Bounds all;
    const auto add = [&](double facing, const Box& base) {
        frame = frame.value_or(Frame({{}, facing}));
        for (const Vec corner : base.corners()) {
            all.add(frame->to_local(corner));
        }
    };
    bool alone = true;
    for (const std::string& id : ids) {
        const Character* character = battle.character(id);
        if (const Unit* unit = battle.unit(id); unit && unit->on_table()) {
            const Arrangement laid = view.arrangement(*unit);
            bodies.push_back(laid.body());
            for (const Box& part : laid.footprint.parts()) {
                add(laid.at->facing, part);
            }
        } else if (const auto stand = character ? view.stand_of(*character) : std::nullopt) {
            alone = alone && character->joined() && has(ids, character->leads);
            add(stand->pose.facing, stand->box());
        }
    }
    if (!frame) {
        return std::nullopt;
    }
    return alone && bodies.size() == 1 ? bodies.front() : Box::of(all).placed(*frame);
}

void perform(Step& step, const act::Move& action) {
    require_on_table(step, action.ids);
    const CompulsoryMove* because =
        action.because.empty() ? nullptr
                               : &named_entry(step.ruleset.compulsory_moves, "compulsory move", action.because);
    travel(step, action.ids, {.motion = {action.by}, .because = because});
}

void perform(Step& step, const act::Wheel& action) {
    require_on_table(step, action.ids);
    const act::Corner forward = action.degrees < 0 ? act::Corner::Left : act::Corner::Right;
    const act::Corner about = action.about.value_or(forward);
    if (about != forward && action.degrees != 0 && step.in_battle()) {
        step.forbid(messages::wheel_backward(step.battle.label_of(action.ids.front())));
    }
    const Vec corner =
        wheeling_box(step.ruleset, step.battle, action.ids)->corners()[about == act::Corner::Left ? 0 : 1];
    travel(step, action.ids, {{{}, corner, action.degrees}, Movement::Kind::Wheel});
}

void perform(Step& step, const act::Pivot& action) {
    require_on_table(step, action.ids);
    const Vec middle = wheeling_box(step.ruleset, step.battle, action.ids)->centre;
    travel(step, action.ids, {{{}, middle, action.degrees}, Movement::Kind::Pivot});
}

void perform(Step& step, const act::Place& action) {
    step.require_piece(action.id);
    std::optional<Pose> at = action.at;
    if (at) {
        require_storable(at->position);
        at->facing = normal_angle(at->facing);
    }
    if (!step.battle.unit(action.id)) {
        Character& character = step.character(action.id);
        if (character.joined() || !at) {
            character.leads.clear();
        }
        character.at = at;
        step.log(at ? messages::character_arrives(character) : messages::character_departs(character), {action.id});
        return;
    }
    Unit& unit = step.unit(action.id);
    if (!at || !unit.on_table()) {
        do_activity(step, Activity::Move, {unit.id}, [&] { place_unit(step, unit, at); });
        return;
    }
    const Arrangement was = step.arrangement(unit);
    const Motion motion = Motion::between(*was.at, *at);
    if (action.traced && step.in_battle() &&
        within(furthest_travel(was.footprint, motion), tolerance_of(step.ruleset, step.battle).length)) {
        return;
    }
    // Already on the table, it gets there by moving, with all that follows from that.
    travel(step, {unit.id}, {motion});
    if (unit.at && norm(unit.at->position - at->position) < noise) {
        unit.at = at;
    }
}

} // namespace sandtable::rules
