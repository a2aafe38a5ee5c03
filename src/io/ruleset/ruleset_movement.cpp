// The sections of a ruleset file on moving, seeing, shooting and contact.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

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
    section(keys["paths"], movement.paths,
            [](Fields& own, PathRules& paths) { own.set("through_friends", paths.through_friends, &Field::boolean); });
    section(keys["about_face"], movement.about_face,
            [](Fields& own, AboutFace& rule) { rule.changes_formation = own["changes_formation"].boolean(); });
    section(keys["pivot"], movement.pivot,
            [&](Fields& own, PivotRule& rule) { rule.allow = terms.conditions(own["allow"], rule.citation); });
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
}

} // namespace

void read_movement(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["movement"].object([&](Fields& own) { read_movement_rules(terms, own, ruleset.movement); });
    keys["sight"].object([&](Fields& own) {
        ruleset.sight.citation = Terms::citation(own);
        ruleset.sight.units_block = own["units_block"].boolean();
        own.set("cover_share", ruleset.sight.cover_share, &Field::number, 0, 1);
    });
    keys["shooting"].object([&](Fields& own) {
        ruleset.shooting = {Terms::citation(own), terms.distance(own.need("range")),
                            terms.expression(own["all_round"])};
    });
    keys["contact"].object(
        [&](Fields& own) { ruleset.contact = {Terms::citation(own), terms.expression(own["ranks"], 1)}; });
}

void read_compulsory_moves(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.compulsory_moves =
        Terms::catalogue<CompulsoryMove>(keys["compulsory_moves"], {}, [&](Fields& own, CompulsoryMove& move) {
            read_compulsory_move(terms, own, move);
        });
}

} // namespace sandtable::io
