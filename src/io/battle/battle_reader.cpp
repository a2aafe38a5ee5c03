#include "io/ruleset/ruleset_source.hpp"
#include "picture_size.hpp"
#include "pieces_json.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <set>

namespace sandtable::io {
namespace {

constexpr std::size_t most_sides = 100;
constexpr std::size_t most_terrain = 10'000;

/// The battle's own copy of its rules, unless `ruleset` has since been changed to name others.
std::shared_ptr<const Ruleset> read_rules(Fields& keys, Battle& battle, const QString& path) {
    const Field name = keys.need("ruleset");
    battle.ruleset = name.id();
    std::shared_ptr<const Ruleset> ruleset;
    keys["ruleset_copy"].object([&](Fields& copy) {
        const Field rules = copy.need("rules");
        if (normal_id(copy.need("of").text()) == normal_id(battle.ruleset)) {
            Reading reading{.files = {path.toStdString()}};
            ruleset = read_ruleset(reading, rules.json(), UnknownKeys::Warn);
        }
    });
    return ruleset ? ruleset : load_named_ruleset(name, QFileInfo(path).path());
}

std::string unique_id(const Field& field, std::set<std::string>& taken) {
    std::string id = field.id();
    if (!taken.insert(id).second) {
        field.fail(fmt::format("the id \"{:.80}\" is used twice", id));
    }
    return id;
}

/// Reads the sides, and answers the field that names each one's general.
std::vector<Field> read_sides(const Field& list, Battle& battle) {
    std::vector<Field> generals;
    std::set<std::string> taken;
    for (const Field& field : list.items(most_sides)) {
        Side& side = battle.sides.emplace_back();
        field.keeping(side.extras).object([&](Fields& keys) {
            side.id = unique_id(keys.need("id"), taken);
            side.name = keys["name"].text();
            side.colour = keys["colour"].colour();
            keys.set("facing", side.facing, &Field::angle);
            keys.set("zone", side.zone, &Field::area);
            generals.push_back(keys["general"]);
        });
    }
    return generals;
}

void appoint(const Field& field, Side& side, const Battle& battle) {
    Ids own;
    for (const auto& character : battle.characters) {
        if (character->side == side.id) {
            own.push_back(character->id);
        } else if (field && character->id == field.text()) {
            field.fail(character->label() + " is on another side");
        }
    }
    if (const auto index = field.one_of("character", own)) {
        side.general = own[*index];
    }
}

Region read_region(Fields& keys) {
    Region region;
    const bool strip = static_cast<bool>(keys["path"]);
    const Field points = strip ? keys["path"] : keys.need("outline");
    for (const Field& point : points.items()) {
        region.points.push_back(point.point());
    }
    if (strip) {
        region.width = keys.need("width").length(limits::least_size);
    }
    if (region.points.size() < (strip ? 2U : 3U)) {
        points.fail(strip ? "a path needs at least 2 points" : "an outline needs at least 3 points");
    }
    return region;
}

void read_pictures(const Field& list, Battle& battle) {
    std::set<std::string> taken;
    for (const Field& field : list.items(limits::pictures)) {
        Picture& picture = battle.pictures.emplace_back();
        field.keeping(picture.extras).object([&](Fields& keys) {
            picture.id = unique_id(keys.need("id"), taken);
            picture.name = keys["name"].text();
            picture.area = keys.need("area").area();
            keys.set("opacity", picture.opacity, &Field::number, 0, 1);
            const Field data = keys.need("data");
            const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(data.text()),
                                                                QByteArray::AbortOnBase64DecodingErrors);
            if (!decoded) {
                data.fail("the picture is damaged: it is not valid base64");
            }
            if (const QSize size = stated_picture_size(*decoded);
                size.isValid() && static_cast<long long>(size.width()) * size.height() > limits::picture_pixels) {
                data.fail(fmt::format("the picture is {} by {} pixels, past the limit of 100 megapixels", size.width(),
                                      size.height()));
            }
            picture.data = decoded.decoded.toStdString();
        });
    }
}

Anchor read_anchor(const Field& field, const Battle& battle) {
    if (!field.json().as<std::string>()) {
        return field.point();
    }
    const Ids ids = battle.piece_ids();
    return ids[*field.one_of("piece", ids)];
}

Log read_log(const Field& list) {
    Log log;
    for (const Field& field : list.items()) {
        field.object([&](Fields& keys) {
            log.push_back({keys.need("text").text(), keys["subjects"].ids(), keys["umpire"].boolean()});
        });
    }
    return log;
}

void read_play_so_far(Fields& keys, const Ruleset& ruleset, Battle& battle) {
    battle.turn = keys["turn"].whole(0);
    battle.log = read_log(keys["log"]);
    for (const Field& field : keys["measures"].items(limits::findings)) {
        field.object([&](Fields& own) {
            battle.measures.push_back({read_anchor(own.need("from"), battle), read_anchor(own.need("to"), battle)});
        });
    }
    for (const Field& field : keys["accepted"].items()) {
        field.object([&](Fields& own) {
            Acceptance& accepted = battle.accepted.emplace_back(own.need("key").text(), own["note"].text());
            own.set("excess", accepted.excess, &Field::number, 0, unbounded);
        });
    }
    for (const Field& field : keys["past_turns"].items()) {
        field.object([&](Fields& own) {
            battle.past_turns.emplace_back(
                TurnRecord{read_forces(own, ruleset, battle, true), own.need("turn").whole(0), read_log(own["log"])});
        });
    }
}

} // namespace

std::vector<Terrain> read_terrain(const Field& list, const Ruleset& ruleset) {
    std::vector<Terrain> all;
    std::set<std::string> taken;
    for (const Field& field : list.items(most_terrain)) {
        Terrain& terrain = all.emplace_back();
        field.keeping(terrain.extras).object([&](Fields& keys) {
            if (const Field id = keys["id"]) {
                terrain.id = unique_id(id, taken);
            }
            terrain.name = keys["name"].text();
            terrain.orphaned = keys["orphaned"].boolean();
            terrain.type = entry_id(keys.need("type"), "terrain type", ruleset.terrain, terrain.orphaned);
            terrain.region = read_region(keys);
            terrain.locked = keys["locked"].boolean();
        });
    }
    int number = 0;
    for (Terrain& terrain : all) {
        while (terrain.id.empty()) {
            const std::string id = fmt::format("t{}", ++number);
            terrain.id = taken.insert(id).second ? id : "";
        }
    }
    return all;
}

Game parse_battle(const std::string& text, const QString& path) {
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, path.toStdString());
    require_format(reading, root, "sandtable-battle", battle_version);
    Game game;
    Battle& battle = game.battle;
    Field(reading, root).keeping(battle.extras).object([&](Fields& keys) {
        static_cast<void>(keys.need("format"));
        static_cast<void>(keys["version"].whole(1));
        game.ruleset = read_rules(keys, battle, path);
        battle.name = keys["name"].text();
        battle.notes = keys["notes"].text();
        battle.table = keys.need("table").size(limits::table_side);
        keys.set("tolerance", battle.tolerance, &Field::tolerance, game.ruleset->tolerance);
        const std::vector<Field> generals = read_sides(keys.need("sides"), battle);
        battle.terrain = read_terrain(keys["terrain"], *game.ruleset);
        static_cast<Forces&>(battle) = read_forces(keys, *game.ruleset, battle);
        for (std::size_t i = 0; i < generals.size(); ++i) {
            appoint(generals[i], battle.sides[i], battle);
        }
        read_pictures(keys["pictures"], battle);
        read_play_so_far(keys, *game.ruleset, battle);
    });
    return game;
}

Game load_battle(const QString& path) {
    return parse_battle(read_text(path), path);
}

std::vector<Example> examples() {
    static const std::vector<Example> built_in = [] {
        std::vector<Example> all;
        for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
            const Json root = parse_json(read_text(file.filePath()), file.fileName().toStdString());
            all.push_back({QString::fromStdString(*root.find("name")->as<std::string>()), file.filePath()});
        }
        return all;
    }();
    return built_in;
}

} // namespace sandtable::io
