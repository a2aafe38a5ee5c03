#include "pieces_json.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QDir>
#include <QFileInfo>

namespace sandtable::io {
namespace {

Json side_json(const Side& side) {
    return Sparse()("id", side.id)("name", side.name)("colour", side.colour)("general", side.general)(
               "facing", side.facing)("zone", side.zone)
        .with(side.extras);
}

Json terrain_json(const Terrain& terrain) {
    Sparse out;
    out("id", terrain.id)("type", terrain.type)("name", terrain.name)("width", terrain.region.width);
    out.list(terrain.region.width ? "path" : "outline", terrain.region.points,
             [](Vec point) { return json_of(point); });
    return out("locked", terrain.locked)("orphaned", terrain.orphaned).with(terrain.extras);
}

Json picture_json(const Picture& picture) {
    Sparse out;
    out("id", picture.id)("name", picture.name)("area", picture.area)("opacity", picture.opacity, 1.0);
    return out.always("data", QByteArray::fromStdString(*picture.data).toBase64().toStdString()).with(picture.extras);
}

Json anchor_json(const Anchor& anchor) {
    const auto* id = std::get_if<std::string>(&anchor);
    return id ? Json(*id) : json_of(std::get<Vec>(anchor));
}

Json log_entry_json(const LogEntry& entry) {
    return Sparse().always("text", entry.text)("subjects", entry.subjects)("umpire", entry.umpire).with();
}

Json turn_record_json(const Shared<TurnRecord>& record) {
    Sparse out;
    out.always("turn", record->turn).list("log", record->log, log_entry_json);
    write_forces(out.json(), *record);
    return out.with();
}

template <class T>
bool lacks(const Catalogue<T>& known, const std::string& id) {
    return !id.empty() && !known.empty() && !known.find(id);
}

} // namespace

std::string battle_text(const Game& game) {
    const Battle& battle = game.battle;
    Sparse out;
    out.always("format", "sandtable-battle").always("version", battle_version);
    out("name", battle.name)("notes", battle.notes)("ruleset", battle.ruleset)("table", battle.table);
    if (battle.tolerance) {
        out.always("tolerance", Json::Object{{"length", battle.tolerance->length}, {"angle", battle.tolerance->angle}});
    }
    out.always("turn", battle.turn).always("sides", json_list(battle.sides, side_json));
    out.list("terrain", *battle.terrain, terrain_json);
    write_forces(out.json(), battle);
    out.list("measures", battle.measures, [](const PinnedMeasure& measure) {
        return Json::Object{{"from", anchor_json(measure.from)}, {"to", anchor_json(measure.to)}};
    });
    out.list("accepted", battle.accepted, [](const Acceptance& each) {
        return Sparse().always("key", each.key)("note", each.note)("excess", each.excess).with();
    });
    out.list("log", *battle.log, log_entry_json).list("past_turns", battle.past_turns, turn_record_json);
    out.always("ruleset_copy",
               Json::Object{{"of", battle.ruleset}, {"rules", parse_json(game.ruleset->source, game.ruleset->id)}});
    out.list("pictures", battle.pictures, picture_json);
    return json_text(out.with(battle.extras));
}

void save_battle(const Game& game, const QString& path, const QString& came_from) {
    Game saved = game;
    const QString reference = QString::fromStdString(game.battle.ruleset);
    const QDir from = QFileInfo(came_from).absoluteDir();
    const QDir to = QFileInfo(path).absoluteDir();
    if (!came_from.isEmpty() && from != to && is_ruleset_path(reference) && QDir::isRelativePath(reference)) {
        saved.battle.ruleset = to.relativeFilePath(from.absoluteFilePath(reference)).toStdString();
    }
    const std::string text = battle_text(saved);
    try {
        if (std::ssize(text) > limits::file_bytes) {
            throw FileError("", "it would be larger than the limit of 100 MB");
        }
        static_cast<void>(parse_battle(text, path));
    } catch (const FileError& error) {
        const Problem& why = error.problems().front();
        throw FileError(path.toStdString(), "not saved, as it would not open again: " +
                                                Problem{.path = why.path, .message = why.message}.text());
    }
    write_bytes(path, QByteArray::fromRawData(text.data(), std::ssize(text)));
}

Game under_ruleset(const Game& game, std::shared_ptr<const Ruleset> ruleset) {
    Game result{std::move(ruleset), game.battle};
    const Ruleset& rules = *result.ruleset;
    const auto mark = [](auto& piece, bool orphaned) {
        if (piece->orphaned != orphaned) {
            piece.edit().orphaned = orphaned;
        }
    };
    for (auto& unit : result.battle.units) {
        if (const TroopType* was = game.ruleset->types.find(unit->type);
            was && !unit->base && lacks(rules.types, unit->type)) {
            unit.edit().base = was->base;
        }
        mark(unit, lacks(rules.types, unit->type) || lacks(rules.formations, unit->formation) ||
                       lacks(rules.races, unit->race) || lacks(rules.gun_states, unit->gun));
    }
    for (auto& character : result.battle.characters) {
        mark(character, lacks(rules.races, character->race));
    }
    for (Terrain& terrain : result.battle.terrain.edit()) {
        terrain.orphaned = !rules.terrain.find(terrain.type);
    }
    return result;
}

} // namespace sandtable::io
