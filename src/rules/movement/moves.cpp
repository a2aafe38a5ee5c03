// The actions that move pieces.
#include "movement.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/formations.hpp"

#include <set>

namespace sandtable::rules {
namespace {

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

void move_all(Step& step, const Movement& move) {
    const std::set<std::string_view> moving(move.together.begin(), move.together.end());
    for (auto& character : step.battle.characters) {
        if (moving.contains(character->id) && !(character->joined() && moving.contains(character->leads))) {
            move_character(step, character.edit(), move);
        }
    }
    for (auto& unit : step.battle.units) {
        if (moving.contains(unit->id)) {
            move_unit(step, unit.edit(), move);
        }
    }
}

/// The one unit among the pieces, if the others all stand in it.
const Unit* lone_unit(const Battle& battle, const Ids& ids) {
    const auto first = std::ranges::find_if(ids, [&](const std::string& id) { return battle.unit(id); });
    const bool alone = first != ids.end() && std::ranges::all_of(ids, [&](const std::string& id) {
                           const Character* character = battle.character(id);
                           return id == *first || (character && character->joined() && character->leads == *first);
                       });
    return alone ? battle.unit(*first) : nullptr;
}

void travel(Step& step, const Movement& move) {
    if (move.faces_about && step.ruleset.movement.about_face->changes_formation && step.battle.stage) {
        const std::string id = lone_unit(step.battle, move.together)->id;
        do_activity(step, Activity::Form, {id}, [&] {
            move_all(step, move);
            spend_change(step, step.unit(id), false);
        });
    } else {
        do_activity(step, Activity::Move, move.together, [&] { move_all(step, move); });
    }
}

void bring_on(Step& step, Unit& unit, Pose at) {
    if (step.in_battle() && unit.this_turn.move_left <= 0) {
        step.forbid(messages::no_move_left(unit));
    }
    cross_table_edge(step, unit, false, true);
    unit.at = at;
    unit.this_turn.moved = unit.this_turn.moved || step.in_battle();
    step.log(messages::unit_arrives(unit), {unit.id});
}

void take_off(Step& step, Unit& unit) {
    cross_table_edge(step, unit, unit.on_table(), false);
    if (unit.loose()) {
        unit = formed(step.ruleset, unit, {}, tolerance_of(step.ruleset, step.battle));
    }
    unit.at.reset();
    unit.emplaced.reset();
    step.log(messages::unit_departs(unit), {unit.id});
}

/// Already on the table, a unit gets to a place by moving, with all that follows from that.
void place_unit(Step& step, Unit& unit, Pose at, bool traced) {
    const Arrangement was = step.arrangement(unit);
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    Movement move{.motion = Motion::between(*was.at, at), .kind = MoveKind::Placed, .together = {unit.id}};
    if (traced && step.in_battle() && within(furthest_travel(was.footprint, move.motion), tolerance.length)) {
        return;
    }
    const Vec middle = was.body().centre;
    move.faces_about = step.ruleset.movement.about_face &&
                       within(180 - std::abs(move.motion.degrees), traced ? tolerance.angle : 0) &&
                       within(norm(move.motion(middle) - middle), traced ? tolerance.length : 0);
    travel(step, move);
    if (unit.at && norm(unit.at->position - at.position) < noise) {
        unit.at = at;
    }
}

void place_character(Step& step, Character& character, const std::optional<Pose>& at) {
    const std::optional<Stand> was = step.stand_of(character);
    if (at && was && step.in_battle()) {
        travel(step, {.motion = Motion::between(was->pose, *at), .kind = MoveKind::Placed, .together = {character.id}});
    } else {
        cross_table_edge(step, character, was.has_value(), at.has_value());
        step.log(at ? messages::character_arrives(character) : messages::character_departs(character), {character.id});
    }
    if (character.joined() || !at) {
        character.leads.clear();
    }
    character.at = at;
}

} // namespace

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
    if (action.because.empty()) {
        if (action.facing) {
            Step::reject(messages::facing_needs_cause());
        }
        travel(step, {.motion = {action.by}, .together = action.ids});
        return;
    }
    const CompulsoryMove& because = named_entry(step.ruleset.compulsory_moves, "compulsory move", action.because);
    const Event* event = because.needs_event && step.in_battle() ? step.ruleset.events.find(because.id) : nullptr;
    for (const std::string& id : action.ids) {
        if (const Subject piece = step.subject(id); event && event->of == piece.holder) {
            step.require(event->allow, step.scope(piece));
        }
    }
    Motion motion{action.by};
    if (action.facing) {
        const Box all = *wheeling_box(step.ruleset, step.battle, action.ids);
        motion = {action.by, all.centre, turn_between(facing_of(-all.back()), *action.facing)};
    }
    move_all(step, {motion, MoveKind::Compulsory, &because, action.ids});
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
    travel(step, {.motion = {{}, corner, action.degrees}, .kind = MoveKind::Wheel, .together = action.ids});
}

void perform(Step& step, const act::Pivot& action) {
    require_on_table(step, action.ids);
    const Vec middle = wheeling_box(step.ruleset, step.battle, action.ids)->centre;
    const bool faces_about =
        step.ruleset.movement.about_face && std::abs(action.degrees) == 180 && lone_unit(step.battle, action.ids);
    travel(step, {.motion = {{}, middle, action.degrees},
                  .kind = MoveKind::Pivot,
                  .together = action.ids,
                  .faces_about = faces_about});
}

void perform(Step& step, const act::Place& action) {
    step.require_piece(action.id);
    std::optional<Pose> at = action.at;
    if (at) {
        require_storable(at->position);
        at->facing = normal_angle(at->facing);
    }
    step.records_table = action.traced;
    if (!step.battle.unit(action.id)) {
        place_character(step, step.character(action.id), at);
        return;
    }
    Unit& unit = step.unit(action.id);
    if (!at) {
        take_off(step, unit);
    } else if (unit.on_table()) {
        place_unit(step, unit, *at, action.traced);
    } else {
        do_activity(step, Activity::Move, {unit.id}, [&] { bring_on(step, unit, *at); });
    }
}

} // namespace sandtable::rules
