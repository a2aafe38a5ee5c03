// Characters moving, and joining and leaving units.
#include "movement.hpp"
#include "rules/actions/perform.hpp"
#include "rules/orders/permissions.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

namespace sandtable::rules {
namespace {

/// The unit that he has joined, or directs by touching it.
const Unit* unit_with(const Step& step, const Character& character) {
    if (character.joined()) {
        return step.battle.unit(character.leads);
    }
    const auto directed =
        check(step.ruleset, step.battle).characters[*step.battle.character_index(character.id)].directs;
    return directed ? &*step.battle.units[*directed] : nullptr;
}

void ride(Step& step, Character& character, const Movement& move) {
    const Route route = take_route(step, step.scope(step.subject(character.id)), move);
    character.trail.ways_out = route.ways_out;
    if (step.ruleset.movement.characters && !move.because) {
        character.move_spent += route.cost;
        character.moved_alone = character.moved_alone || route.cost >= noise;
    }
}

void leave_unit(Step& step, Character& character) {
    const Unit* unit = unit_with(step, character);
    if (unit && unit->on_table()) {
        require_allowed(step, spelling(Activity::Move), {step.subject(character.id)});
        // Clear of the tolerance, or he would still be touching the unit and so still leading it.
        const Arrangement& laid = step.arrangement(*unit);
        const double gap = tolerance_of(step.ruleset, step.battle).length + 3;
        const Pose behind = Frame(*laid.at).to_table(Pose{{0, laid.measurements.size.depth + gap}, 0});
        if (step.in_battle()) {
            ride(step, character,
                 {.motion = {behind.position - step.stand_of(character)->pose.position}, .together = {unit->id}});
        }
        character.at = behind;
        require_storable(character.at->position);
    }
    if (unit) {
        step.log(messages::character_leaves(character, *unit), {character.id, unit->id});
    }
    character.leads.clear();
}

/// Going to a unit is a move as far as base contact.
void ride_to(Step& step, Character& character, const Unit& unit) {
    const auto ground = step.world().ground(step.subject(character.id));
    const Footprint& theirs = step.arrangement(unit).footprint;
    const bool was_on = ground && is_on_table(step.battle, ground->footprint->bounds());
    if (const auto& leaving = step.ruleset.movement.leaving; leaving && was_on && theirs.empty()) {
        step.forbid(messages::joins_reserve(character, unit), leaving->citation);
    }
    cross_table_edge(step, character, was_on, is_on_table(step.battle, theirs.bounds()));
    const auto line = ground ? shortest_line(*ground->footprint, theirs) : std::nullopt;
    if (line && !within(line->length(), tolerance_of(step.ruleset, step.battle).length)) {
        ride(step, character, {.motion = {line->to - line->from}, .together = {unit.id}});
    }
}

/// A unit in several ranks makes room for a character at the rear, and not by taking a wider front.
void keep_width(Step& step, std::size_t index) {
    Unit unit = *step.battle.units[index];
    if (!step.battle.characters_take_room || unit.files || unit.loose()) {
        return;
    }
    const Tolerance tolerance = tolerance_of(step.ruleset, step.battle);
    const Arrangement before = arrange(step.ruleset, unit, tolerance);
    const int files = before.measurements.files;
    ++unit.joiners;
    if (before.formation && before.measurements.ranks() > 1 &&
        arrange(step.ruleset, unit, tolerance).measurements.files != files &&
        std::ranges::count(legal_files(step.ruleset, unit, *before.formation), files) > 0) {
        step.battle.units[index].edit().files = files;
        step.battle.units[index].edit().ranks.reset();
    }
}

} // namespace

void move_character(Step& step, Character& character, const Movement& move) {
    const Stand from = *step.stand_of(character);
    if (step.in_battle()) {
        ride(step, character, move);
        step.rules_moved = step.rules_moved || move.because;
        cross_table_edge(step, character, is_on_table(step.battle, from.box().bounds()),
                         is_on_table(step.battle, from.box().moved(move.motion).bounds()));
    }
    if (character.joined()) {
        character.leads.clear();
    }
    character.at = move.motion(from.pose);
    require_storable(character.at->position);
    const double distance = norm(move.motion(from.box().centre) - from.box().centre);
    step.log(distance < noise ? messages::character_turns(character)
                              : messages::character_moves(character, Measured{distance}),
             {character.id});
}

void perform(Step& step, const act::Join& action) {
    Character& character = step.character(action.id);
    if (action.unit.empty()) {
        leave_unit(step, character);
        return;
    }
    const Unit& unit = *step.battle.units[step.unit_index(action.unit)];
    if (const auto objection = direct_objection(step.ruleset, character, unit); objection && step.in_battle()) {
        step.forbid(objection->message, objection->citation);
    }
    require_allowed(step, spelling(Activity::Move), {step.subject(character.id)});
    if (step.in_battle()) {
        ride_to(step, character, unit);
    }
    const bool is_new = !character.joined() || character.leads != unit.id;
    character.leads = unit.id;
    character.at.reset();
    step.log(messages::character_joins(character, unit), {character.id, unit.id});
    if (is_new) {
        keep_width(step, step.unit_index(action.unit));
    }
}

} // namespace sandtable::rules
