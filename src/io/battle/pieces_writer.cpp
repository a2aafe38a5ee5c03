#include "pieces_json.hpp"

#include "battle_migration.hpp"
#include "portrait_json.hpp"
#include "record_json.hpp"

#include <charconv>

namespace sandtable::io {
namespace {

Json* step_into(Json* json, const std::string& step) {
    auto* items = json ? std::get_if<Json::Array>(&json->value) : nullptr;
    if (!items) {
        return json ? json->find(step) : nullptr;
    }
    std::size_t index = items->size();
    std::from_chars(step.data(), step.data() + step.size(), index);
    return index < items->size() ? &(*items)[index] : nullptr;
}

Sparse start_piece(const Piece& piece) {
    Sparse out;
    out("id", piece.id)("side", piece.side)("name", piece.name);
    return out;
}

Json finish_piece(Sparse& out, const Piece& piece) {
    out("mount", piece.mount)("left_table", piece.trail.left_table)("ways_out", piece.trail.ways_out);
    out("place_error", piece.trail.error);
    const auto json_of = [](const Reprieve& reprieve) {
        return Json::Object{{"until_turn", reprieve.until_turn}, {"excess", reprieve.excess}};
    };
    if (piece.trail.closing_up) {
        out.always("closing_up", json_of(*piece.trail.closing_up));
    }
    Sparse excused;
    for (const auto& [code, reprieve] : piece.trail.excused) {
        excused.always(code, json_of(reprieve));
    }
    out.unless_empty("excused_findings", excused.with());
    out("at", piece.at)("hidden", piece.hidden)("points", piece.points)("notes", piece.notes)("orphaned",
                                                                                              piece.orphaned);
    return out.with(piece.extras);
}

Sparse turn_json(const TurnState& turn) {
    Sparse out;
    out("moved", turn.moved)("distance", turn.distance)("aimed", turn.aimed)("move_left", turn.move_left, 1.0);
    out("enemy_at_start", turn.enemy_at_start)("changed_formation", turn.changed_formation)("reformed", turn.reformed);
    out("tried_reform", turn.tried_reform)("reform_completes", turn.reform_completes);
    out("notes", turn.notes)("going", turn.going)("waded", turn.waded)("met_enemy", turn.met_enemy);
    out("charges", turn.charges)("wheeled", turn.wheeled)("acted", turn.acted)("may_reorder", turn.may_reorder);
    out("reordered_in", turn.reordered_in);
    out("may_follow", turn.may_follow);
    out("as_move_began", turn.as_move_began)("under_way", turn.under_way);
    out("moved_in", turn.moved_in)("gun_moved", turn.gun_moved)("crossed", turn.crossed)("kept_to", turn.kept_to);
    const FreePivots& pivots = turn.free_pivots;
    out("free_pivots", pivots.made)("pivoted", pivots.degrees)("pivot_unpaid", pivots.unpaid);
    return out;
}

Json unit_json(const Shared<Unit>& shared) {
    const Unit& unit = *shared;
    Sparse out = start_piece(unit);
    out("type", unit.type)("race", unit.race)("kind", unit.kind);
    out("count", unit.count)("weapons", unit.weapons)("base", unit.base)("per_base", unit.per_base, 1)("move",
                                                                                                       unit.move);
    out("formation", unit.formation)("files", unit.files)("ranks", unit.ranks)("open", unit.open);
    out("open_base", unit.open_base)("spacing", unit.spacing)("radius", unit.radius)("skirmishers", unit.skirmishers);
    out("standards", unit.standards)("musicians", unit.musicians)("standard_place", unit.standard_place);
    out("gun", unit.gun)("crew", unit.crew)("gun_base", unit.gun_base)("crew_lost", unit.crew_lost);
    out("brigade", unit.brigade).list("orders", unit.orders, order_json);
    out.list("owed_moves", unit.owed_moves,
             [](const OwedMove& owed) { return Sparse()("move", owed.move)("target", owed.target).with(); });
    Sparse this_turn = turn_json(unit.this_turn);
    Record record = unit.record;
    write_version_1_states(out, this_turn, record);
    write_record(out, record);
    out("depleted", unit.depleted)("losses", unit.losses)("lost_since_check", unit.lost_since_check);
    out("loses_from", unit.loses_from)("opponents", unit.opponents)("emplaced", unit.emplaced);
    out.unless_empty("this_turn", this_turn.with());
    out.list("stands", unit.stands, [](const LooseStand& stand) {
        Json json = json_of(stand.pose);
        return stand.role ? json.add("role", spelling(*stand.role)) : json;
    });
    return finish_piece(out, unit);
}

Json character_json(const Shared<Character>& character) {
    Sparse out = start_piece(*character);
    out("race", character->race);
    write_record(out, character->record);
    out("skills", character->skills)("move", character->move)("move_spent", character->move_spent);
    out("moved_alone", character->moved_alone);
    out("items", character->items)("base", character->base)("leads", character->leads);
    return finish_piece(out, *character);
}

} // namespace

Json order_json(const HeldOrder& held) {
    Sparse out;
    out("order", held.order)("target", held.target)("distance", held.distance)("degrees", held.degrees);
    return out("formation", held.formation)("revealed", held.revealed)("reason", held.reason).with();
}

Json json_of(Size size) {
    return Json::Object{{"width", size.width}, {"depth", size.depth}};
}

Json json_of(Pose pose) {
    return Json::Object{{"x", pose.position.x}, {"y", pose.position.y}, {"facing", pose.facing}};
}

Json json_of(Vec point) {
    return Json::Array{point.x, point.y};
}

Json json_of(const Bounds& area) {
    return Json::Object{
        {"x", area.low.x}, {"y", area.low.y}, {"width", area.size().width}, {"depth", area.size().depth}};
}

Json Sparse::with(const Extras& extras) {
    for (const Extra& extra : extras) {
        Json* parent = &json_;
        for (std::size_t i = 0; i + 1 < extra.path.size(); ++i) {
            parent = step_into(parent, extra.path[i]);
        }
        if (parent && parent->as<Json::Object>() && !parent->find(extra.path.back())) {
            parent->add(extra.path.back(),
                        extra.datum ? datum_json(extra.datum) : parse_json(extra.json, extra.path.back()));
        }
    }
    return std::move(json_);
}

void write_forces(Json& into, const Forces& forces, Portraits* earlier) {
    const auto list_of_pieces = [earlier](const auto& pieces, const auto& json_of_piece) {
        return json_list(pieces, [&](const auto& piece) {
            Json json = json_of_piece(piece);
            write_portrait(json, *piece, earlier);
            return json;
        });
    };
    into.add("characters", list_of_pieces(forces.characters, character_json));
    into.add("units", list_of_pieces(forces.units, unit_json));
}

} // namespace sandtable::io
