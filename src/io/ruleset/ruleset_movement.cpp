// The sections of a ruleset file on moving, seeing, shooting and contact.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

expr::Expression read_pace(Terms& terms, const Field& field) {
    expr::Expression pace = terms.expression(field, 1);
    if (const double share = pace.constant().value_or(1); share < 0 || share > 1) {
        field.fail("this is a share of the usual pace, from 0 to 1");
    }
    return pace;
}

void read_pivot_rule(Terms& terms, Fields& keys, PivotRule& rule) {
    rule.allow = terms.conditions(keys["allow"], rule.citation);
    const Field at = keys["free_at"];
    const Field times = keys["free_times"];
    const Field degrees = keys["free"];
    if (const bool* all = degrees ? degrees.json().as<bool>() : nullptr; all && *all) {
        degrees.fail("this is the degrees that cost nothing; write 180 for any pivot");
    }
    rule.free = terms.expression(degrees, at || times ? 180 : 0);
    rule.free_at = at.choice<FreeAt>();
    if (times) {
        rule.free_times = terms.expression(times);
    }
}

void read_movement_rules(Terms& terms, Fields& keys, MovementRules& movement) {
    movement.citation = Terms::citation(keys);
    if (const Field allowance = keys["allowance"]) {
        movement.allowance = terms.expression(allowance);
    }
    movement.notes = Terms::catalogue<MoveNote>(keys["notes"], movement.citation, [&](Fields& own, MoveNote& note) {
        note.before = terms.expression(own["before"], 1);
        note.after = terms.expression(own["after"], 1);
        note.on_the_way = own["on_the_way"].boolean();
        note.says = terms.sentence(own.need("says"));
    });
    section(keys["paths"], movement.paths, [&](Fields& own, PathRules& paths) {
        paths.through_friends = terms.expression(own["through_friends"], 1);
        paths.through_enemies = terms.expression(own["through_enemies"]);
        paths.over_terrain = terms.expression(own["over_terrain"]);
    });
    section(keys["pace"], movement.pace, [&](Fields& own, PaceRules& pace) {
        pace.oblique = read_pace(terms, own["oblique"]);
        pace.sideways = read_pace(terms, own["sideways"]);
        pace.backward = read_pace(terms, own["backward"]);
    });
    section(keys["about_face"], movement.about_face,
            [](Fields& own, AboutFace& rule) { rule.changes_formation = own["changes_formation"].boolean(); });
    section(keys["pivot"], movement.pivot, [&](Fields& own, PivotRule& rule) { read_pivot_rule(terms, own, rule); });
    section(keys["characters"], movement.characters,
            [&](Fields& own, CharacterMoves& rule) { rule.allowance = terms.distance(own.need("allowance")); });
    section(keys["halt"], movement.halt,
            [&](Fields& own, HaltRule& rule) { rule.distance = terms.distance(own.need("distance")); });
    section(keys["change"], movement.change,
            [&](Fields& own, ChangeRule& rule) { rule.takes = terms.expression(own["takes"]); });
    const auto nothing_more = [](Fields& /*keys*/, OptionalRule& /*rule*/) {};
    section(keys["in_combat"], movement.in_combat, nothing_more);
    section(keys["leaving"], movement.leaving, nothing_more);
}

void read_meeting(Terms& terms, Fields& keys, CompulsoryMove& move) {
    keys.set("stops", move.stops, &Field::choice<Stops>);
    move.meets = terms.reference(keys["meets"], "events");
    move.pushed = terms.reference(keys["pushed"], "events");
    if (!move.meets.empty() && move.stops != Stops::InContact) {
        keys["meets"].fail(R"(a move meets an enemy only with "stops": "in-contact")");
    }
    if (const Field pushes = keys["pushes"]) {
        move.pushes = terms.expression(pushes);
        move.stops = move.stops.value_or(Stops::Short);
    } else if (!move.pushed.empty()) {
        keys["pushed"].fail(R"(nobody is pushed unless the move has "pushes")");
    }
}

void read_compulsory_move(Terms& terms, Fields& keys, CompulsoryMove& move) {
    keys.set("disengages", move.disengages, &Field::boolean);
    move.needs_event = keys["needs_event"].boolean();
    if (const Field distance = keys["distance"]) {
        move.distance = terms.distance(distance);
    }
    move.way = keys["way"].choice<effect::Way>();
    move.faces = keys["faces"].choice<Faces>();
    move.runs = keys["runs"].boolean();
    move.whole_fight = keys["whole_fight"].boolean();
    move.blocked = terms.reference(keys["blocked"], "events");
    if (const Field gap = keys["squeezes"]) {
        move.squeezes = terms.distance(gap);
    }
    read_meeting(terms, keys, move);
}

} // namespace

void read_movement(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["movement"].object([&](Fields& own) { read_movement_rules(terms, own, ruleset.movement); });
    keys["sight"].object([&](Fields& own) {
        ruleset.sight.citation = Terms::citation(own);
        ruleset.sight.units_block = own["units_block"].boolean();
        own.set("cover_share", ruleset.sight.cover_share, &Field::number, 0, 1);
        if (const Field stature = own["stature"]) {
            ruleset.sight.stature = terms.distance(stature);
        }
    });
    keys["shooting"].object([&](Fields& own) {
        ruleset.shooting = {Terms::citation(own), terms.distance(own.need("range")),
                            terms.expression(own["all_round"])};
    });
    keys["contact"].object(
        [&](Fields& own) { ruleset.contact = {Terms::citation(own), terms.expression(own["ranks"], 1)}; });
    keys["holding"].object([&](Fields& own) {
        ruleset.holding.citation = Terms::citation(own);
        if (const Field strength = own["strength"]) {
            ruleset.holding.strength = terms.expression(strength);
        }
        own.set("within", ruleset.holding.within, &Field::length, 0, limits::table_side);
    });
}

void read_compulsory_moves(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.compulsory_moves =
        Terms::catalogue<CompulsoryMove>(keys["compulsory_moves"], {}, [&](Fields& own, CompulsoryMove& move) {
            read_compulsory_move(terms, own, move);
        });
}

} // namespace sandtable::io
