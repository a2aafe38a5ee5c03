// Leaving the table, which in battle is for good.
#include "leaving.hpp"
#include "movement.hpp"
#include "rules/actions/losses.hpp"
#include "rules/command/closing_up.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

bool has_fled(const Step& step, const Unit& unit) {
    return is_routing(step.ruleset, unit) &&
           (unit.trail.left_table ||
            (unit.on_table() && !within(step.battle.table_bounds().overhang(step.arrangement(unit).footprint.bounds()),
                                        tolerance_of(step.ruleset, step.battle).length)));
}

/// The characters who stand in a unit that has fled, or who have run off the table beside it.
void lose_characters_with(Step& step, const Unit& unit) {
    const Footprint& ground = step.arrangement(unit).footprint;
    const double tolerance = tolerance_of(step.ruleset, step.battle).length;
    for (const Subject subject : step.battle.subjects(Holder::Character)) {
        const Character& character = *step.battle.characters[subject.index];
        bool goes_too = character.joined() && character.leads == unit.id;
        if (character.at && character.side == unit.side) {
            const Footprint& own = *step.world().ground(subject)->footprint;
            goes_too = shortest_line(own, ground, tolerance) &&
                       !within(step.battle.table_bounds().overhang(own.bounds()), tolerance);
        }
        if (goes_too && !step.is_destroyed(subject)) {
            step.log(messages::character_flees(character, unit), {character.id, unit.id});
            destroy(step, subject);
        }
    }
}

} // namespace

void cross_table_edge(Step& step, Piece& piece, bool was_on, bool is_on) {
    const auto& rule = step.ruleset.movement.leaving;
    if (!rule || !step.in_battle() || was_on == is_on) {
        return;
    }
    if (is_on && piece.trail.left_table) {
        step.forbid(messages::left_for_good(piece), rule->citation);
    }
    piece.trail = {.left_table = !is_on};
    for (auto& character : step.battle.characters) {
        if (character->joined() && character->leads == piece.id) {
            character.edit().trail = piece.trail;
        }
    }
}

void remove_fled(Step& step) {
    if (!step.ruleset.movement.leaving) {
        return;
    }
    for (const Subject subject : step.battle.subjects(Holder::Unit)) {
        const auto& unit = step.battle.units[subject.index];
        if (has_fled(step, *unit)) {
            step.log(messages::flee(*unit), {unit->id});
            const Gaps before = gaps_around(step, *unit);
            destroy(step, subject);
            excuse_gaps(step, *unit, before);
            if (step.battle.stage) {
                lose_characters_with(step, *unit);
            }
            step.rules_moved = true;
        }
    }
    if (!step.world().gone.empty()) {
        step.settle();
    }
}

void settle_departures(Step& step) {
    if (!step.ruleset.movement.leaving) {
        return;
    }
    remove_fled(step);
    std::map<std::string, std::string, std::less<>> departed;
    for (const auto& character : step.battle.characters) {
        if (character->trail.left_table) {
            departed.emplace(character->id, character->label());
        }
    }
    for (const Subject subject : step.battle.subjects(Holder::Unit)) {
        auto& unit = step.battle.units[subject.index];
        const auto commander = departed.find(unit->brigade);
        if (commander != departed.end()) {
            step.log(messages::commander_left(*unit, commander->second), {unit->id});
            unit.edit().brigade.clear();
        } else if (unit->trail.left_table && !unit->brigade.empty() && step.ruleset.brigade) {
            step.log(messages::left_with_brigade(*unit, step.battle.label_of(unit->brigade)), {unit->id});
            unit.edit().brigade.clear();
        }
    }
}

} // namespace sandtable::rules
