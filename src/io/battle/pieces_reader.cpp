#include "pieces_json.hpp"

#include "battle_migration.hpp"
#include "portrait_json.hpp"
#include "record_json.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace sandtable::io {
namespace {

void read_turn_state(const Field& field, const Ruleset& ruleset, Unit& unit) {
    TurnState& turn = unit.this_turn;
    field.object([&](Fields& keys) {
        turn.moved = keys["moved"].boolean();
        turn.distance = keys["distance"].number(0, unbounded);
        turn.aimed = keys["aimed"].number(0, unbounded);
        keys.set("move_left", turn.move_left, &Field::number, 0, 1);
        keys.set("enemy_at_start", turn.enemy_at_start, &Field::length, 0, limits::length);
        turn.moved_in = keys["moved_in"].ids();
        turn.gun_moved = keys["gun_moved"].ids();
        turn.crossed = keys["crossed"].ids();
        turn.kept_to = keys["kept_to"].ids();
        turn.free_pivots = {keys["free_pivots"].whole(0), keys["pivoted"].number(0, unbounded),
                            keys["pivot_unpaid"].number(0, unbounded)};
        turn.changed_formation = keys["changed_formation"].boolean();
        turn.reformed = keys["reformed"].boolean();
        turn.tried_reform = keys["tried_reform"].boolean();
        keys.set("reform_completes", turn.reform_completes, &Field::choice<Moment>);
        read_version_1_turn_states(keys, ruleset, unit.record);
        turn.notes = keys["notes"].ids();
        turn.going = keys["going"].number(0, unbounded);
        turn.waded = keys["waded"].ids();
        turn.met_enemy = keys["met_enemy"].boolean();
        turn.charges = keys["charges"].text();
        turn.wheeled = keys["wheeled"].number(0, unbounded);
        turn.may_follow = keys["may_follow"].number(0, unbounded);
        turn.acted = keys["acted"].boolean();
        turn.may_reorder = keys["may_reorder"].boolean();
        turn.reordered_in = keys["reordered_in"].text();
        for (const auto& [id, value] : keys["as_move_began"].members()) {
            turn.as_move_began[id] = value.boolean();
        }
        for (const auto& [id, with] : keys["under_way"].members()) {
            turn.under_way[id] = with.ids();
        }
    });
}

void read_trail(Fields& keys, Trail& trail) {
    trail.left_table = keys["left_table"].boolean();
    for (const auto& [id, facing] : keys["ways_out"].members()) {
        trail.ways_out[id] = facing.angle();
    }
    trail.error = keys["place_error"].length();
    const auto reprieve = [](Fields& own) {
        return Reprieve{own.need("until_turn").whole(0), own.need("excess").number(0, unbounded)};
    };
    keys["closing_up"].object([&](Fields& own) { trail.closing_up = reprieve(own); });
    for (const auto& member : keys["excused_findings"].members()) {
        member.second.object([&](Fields& own) { trail.excused[member.first] = reprieve(own); });
    }
}

void read_orders(Fields& keys, const Ruleset& ruleset, Unit& unit, bool lenient) {
    for (const Field& field : keys["orders"].items(limits::orders_held)) {
        field.object([&](Fields& own) {
            HeldOrder& held = unit.orders.emplace_back(entry_id(own.need("order"), "order", ruleset.orders, lenient),
                                                       own["target"].text());
            own.set("distance", held.distance, &Field::length, 0, limits::length);
            held.degrees = own["degrees"].number(-360, 360);
            held.formation = entry_id(own["formation"], "formation", ruleset.formations, lenient);
            held.revealed = own["revealed"].boolean();
            set_aside_order_remarks(own);
            own.set("reason", held.reason, read_text_or_message);
        });
    }
}

void read_status(Fields& keys, const Ruleset& ruleset, Unit& unit, bool lenient) {
    read_version_1_states(keys, unit.record);
    read_orders(keys, ruleset, unit, lenient);
    for (const Field& field : keys["owed_moves"].items(limits::findings)) {
        field.object([&](Fields& own) {
            unit.owed_moves.push_back({entry_id(own.need("move"), "compulsory move", ruleset.compulsory_moves, lenient),
                                       own["target"].text()});
        });
    }
    unit.depleted = keys["depleted"].boolean();
    unit.losses = keys["losses"].whole(0);
    unit.lost_since_check = keys["lost_since_check"].whole(0);
    unit.opponents = keys["opponents"].ids();
    keys.set("emplaced", unit.emplaced, &Field::point);
    read_turn_state(keys["this_turn"], ruleset, unit);
}

void read_layout(Fields& keys, Unit& unit) {
    constexpr int most = limits::bases_in_unit;
    keys.set("files", unit.files, &Field::whole, 1, most);
    keys.set("ranks", unit.ranks, &Field::whole, 1, most);
    unit.open = keys["open"].boolean();
    keys.set("open_base", unit.open_base, &Field::size, limits::length);
    keys.set("spacing", unit.spacing, &Field::number, 0, most);
    keys.set("radius", unit.radius, &Field::length, 0, limits::length);
    unit.skirmishers = keys["skirmishers"].whole(0, most);
    unit.per_base = keys["per_base"].whole(1, most);
    unit.standards = keys["standards"].whole(0, most);
    unit.musicians = keys["musicians"].whole(0, most);
    unit.standard_place = keys["standard_place"].choice<RankPlace>();
    keys.set("crew", unit.crew, &Field::whole, 1, most);
    keys.set("gun_base", unit.gun_base, &Field::size, limits::length);
    keys.set("loses_from", unit.loses_from, &Field::choice<RankPlace>);
    unit.crew_lost = keys["crew_lost"].whole(0, most);
    for (const Field& stand : keys["stands"].items(most)) {
        stand.object([&](Fields& own) {
            unit.stands.push_back({own.pose()});
            own.set("role", unit.stands.back().role, &Field::choice<Role>);
        });
    }
}

class ForcesReader {
public:
    ForcesReader(const Ruleset& ruleset, const Setting& setting, PiecesIn place, Portraits* earlier)
        : ruleset_(ruleset), earlier_(earlier), place_(place), past_(place == PiecesIn::PastTurn),
          linked_(place == PiecesIn::Battle || place == PiecesIn::Army) {
        std::ranges::transform(setting.sides, std::back_inserter(sides_), &Side::id);
    }

    Forces read(Fields& keys) {
        const std::vector<Field> characters = keys["characters"].items(limits::characters);
        const std::vector<Field> units = keys["units"].items(limits::units);
        character_ids_ = written_ids(characters);
        unit_ids_ = written_ids(units);
        Forces forces;
        for (const Field& field : characters) {
            Character& character = forces.characters.emplace_back().edit();
            field.keeping(character.extras).object([&](Fields& own) { read_character(own, character); });
        }
        for (const Field& field : units) {
            Unit& unit = forces.units.emplace_back().edit();
            field.keeping(unit.extras).object([&](Fields& own) { read_unit(own, unit); });
        }
        return forces;
    }

private:
    static Ids written_ids(const std::vector<Field>& pieces) {
        Ids ids;
        for (const Field& piece : pieces) {
            if (const Json* id = piece.json().find("id"); id && id->as<std::string>()) {
                ids.push_back(*id->as<std::string>());
            }
        }
        return ids;
    }

    [[nodiscard]] std::string reference(const Field& field, std::string_view what, const Ids& known) const {
        if (!linked_) {
            return field.id();
        }
        const auto index = field.one_of(what, known);
        return index ? known[*index] : std::string();
    }

    void read_piece(Fields& keys, Piece& piece) {
        const Field id = keys.need("id");
        piece.id = id.id();
        if (const auto [first, fresh] = lines_.try_emplace(piece.id, id.json().position.line); !fresh) {
            id.fail(fmt::format("the id \"{:.80}\" is already used on line {}", piece.id, first->second));
        }
        piece.side = place_ == PiecesIn::Army ? "" : reference(keys.need("side"), "side", sides_);
        piece.name = keys["name"].text();
        piece.orphaned = keys["orphaned"].boolean();
        piece.race = entry_id(keys["race"], "race", ruleset_.races, past_ || piece.orphaned || ruleset_.races.empty());
        // Anything else under this key is a stat of that name, or an unknown key.
        if (const Json* mount = keys.peek("mount"); mount && mount->as<std::string>()) {
            piece.mount = keys["mount"].text();
        }
        piece.notes = keys["notes"].text();
        read_portrait(keys, piece, earlier_);
        keys.set("points", piece.points, &Field::number, 0, limits::whole_number);
        keys.set("base", piece.base, &Field::size, limits::length);
        keys.set("at", piece.at, &Field::pose);
        piece.hidden = keys["hidden"].boolean();
        read_trail(keys, piece.trail);
    }

    void read_character(Fields& keys, Character& character) {
        set_aside_piece_remarks(keys, ruleset_, Holder::Character, place_);
        read_piece(keys, character);
        character.record = read_record(keys, ruleset_, Holder::Character, place_);
        character.skills = ruleset_.skills.ids_meant(keys["skills"].ids());
        character.items = ruleset_.items.ids_meant(keys["items"].ids());
        character.leads = reference(keys["leads"], "unit", unit_ids_);
        keys.set("move", character.move, &Field::length, 0, limits::length);
        character.move_spent = keys["move_spent"].number(0, unbounded);
        character.moved_alone = keys["moved_alone"].boolean();
    }

    void read_unit(Fields& keys, Unit& unit) {
        set_aside_piece_remarks(keys, ruleset_, Holder::Unit, place_);
        read_piece(keys, unit);
        const bool lenient = past_ || unit.orphaned;
        unit.type = entry_id(keys.need("type"), "troop type", ruleset_.types, lenient);
        unit.formation = entry_id(keys["formation"], "formation", ruleset_.formations, lenient);
        unit.gun = entry_id(keys["gun"], "gun state", ruleset_.gun_states, lenient || ruleset_.gun_states.empty());
        unit.kind = keys["kind"].text();
        unit.record = read_record(keys, ruleset_, Holder::Unit, place_);
        unit.weapons = ruleset_.weapons.ids_meant(keys["weapons"].ids());
        keys.set("move", unit.move, &Field::length, 0, limits::length);
        unit.brigade = reference(keys["brigade"], "character", character_ids_);
        read_layout(keys, unit);
        read_status(keys, ruleset_, unit, past_);
        if (unit.loose()) {
            static_cast<void>(keys["count"]);
            unit.count = loose_count(ruleset_, unit);
            unit.at.reset();
        } else {
            unit.count = keys.need("count").whole(1, limits::bases_in_unit);
        }
        const long long own = std::max<long long>(unit.count, bases_of(ruleset_, unit));
        if (own > limits::bases_in_unit && !past_) {
            keys.fail(fmt::format("this unit has {} bases; the limit is {}", own, limits::bases_in_unit));
        }
        bases_ += own;
        if (bases_ > limits::bases) {
            keys.fail(fmt::format("with this unit the battle passes the limit of {} bases", limits::bases));
        }
    }

    const Ruleset& ruleset_;
    Portraits* earlier_;
    PiecesIn place_;
    bool past_;
    bool linked_;
    Ids sides_;
    Ids character_ids_;
    Ids unit_ids_;
    std::unordered_map<std::string, int> lines_;
    long long bases_ = 0;
};

} // namespace

Forces read_forces(Fields& keys, const Ruleset& ruleset, const Setting& setting, PiecesIn place, Portraits* earlier) {
    Forces forces = ForcesReader(ruleset, setting, place, earlier).read(keys);
    count_joiners(ruleset, setting, forces);
    return forces;
}

} // namespace sandtable::io
