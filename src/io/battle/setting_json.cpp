#include "setting_json.hpp"

#include "battle_migration.hpp"
#include "picture_size.hpp"

#include <QByteArray>
#include <fmt/format.h>

#include "record_json.hpp"
#include "scenario_json.hpp"
#include <set>

namespace sandtable::io {
namespace {

constexpr std::size_t most_sides = 100;
constexpr std::size_t most_terrain = 10'000;

std::string unique_id(const Field& field, std::set<std::string>& taken) {
    std::string id = field.id();
    if (!taken.insert(id).second) {
        field.fail(fmt::format("the id \"{:.80}\" is used twice", id));
    }
    return id;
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

Json side_json(const Side& side) {
    Sparse out;
    out("id", side.id)("name", side.name)("colour", side.colour)("general", side.general)("facing", side.facing);
    write_record(out("zone", side.zone)("computer", side.player)("points_limit", side.points_limit), side.record);
    return out.with(side.extras);
}

Json anchor_json(const Anchor& anchor) {
    const auto* id = std::get_if<std::string>(&anchor);
    return id ? Json(*id) : json_of(std::get<Vec>(anchor));
}

Anchor read_anchor(const Field& field, const std::optional<Ids>& pieces) {
    if (!field.json().as<std::string>()) {
        return field.point();
    }
    return pieces ? pieces->at(*field.one_of("piece", *pieces)) : field.id();
}

} // namespace

Setting read_setting(Fields& keys, const Ruleset& ruleset) {
    Setting setting{keys["name"].text(), keys["notes"].text(), keys.need("table").size(limits::table_side)};
    keys.set("tolerance", setting.tolerance, &Field::tolerance, ruleset.tolerance);
    setting.sides = read_sides(keys.need("sides"), ruleset);
    setting.characters_take_room = keys["characters_take_room"].boolean();
    setting.scenario = read_scenario(keys["scenario"]);
    return setting;
}

std::vector<Side> read_sides(const Field& list, const Ruleset& ruleset) {
    std::vector<Side> sides;
    std::set<std::string> taken;
    for (const Field& field : list.items(most_sides)) {
        Side& side = sides.emplace_back();
        field.keeping(side.extras).object([&](Fields& own) {
            side.id = unique_id(own.need("id"), taken);
            side.name = own["name"].text();
            side.colour = own["colour"].colour();
            own.set("facing", side.facing, &Field::angle);
            own.set("zone", side.zone, &Field::area);
            side.general = own["general"].text();
            if (names_a_computer_player(own, ruleset)) {
                side.player = own["computer"].text();
            }
            // Anything else under this key is a stat of that name, or an unknown key.
            const Json* limit = ruleset.attributes.find("points_limit") ? nullptr : own.peek("points_limit");
            if (limit && limit->as<double>()) {
                side.points_limit = own["points_limit"].number(0, limits::whole_number);
            }
            side.record = read_record(own, ruleset, Holder::Side, PiecesIn::Battle);
        });
    }
    return sides;
}

std::vector<Terrain> read_terrain(const Field& list, const Ruleset& ruleset) {
    std::vector<Terrain> all;
    std::set<std::string> taken;
    for (const Field& field : list.items(most_terrain)) {
        Terrain& terrain = all.emplace_back();
        field.keeping(terrain.extras).object([&](Fields& keys) {
            set_aside_terrain_remarks(keys);
            if (const Field id = keys["id"]) {
                terrain.id = unique_id(id, taken);
            }
            terrain.name = keys["name"].text();
            terrain.orphaned = keys["orphaned"].boolean();
            terrain.type = entry_id(keys.need("type"), "terrain type", ruleset.terrain, terrain.orphaned);
            terrain.region = read_region(keys);
            keys.set("height", terrain.height, &Field::length, 0, limits::length);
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

std::vector<Picture> read_pictures(const Field& list) {
    std::vector<Picture> pictures;
    std::set<std::string> taken;
    for (const Field& field : list.items(limits::pictures)) {
        Picture& picture = pictures.emplace_back();
        field.keeping(picture.extras).object([&](Fields& keys) {
            picture.id = unique_id(keys.need("id"), taken);
            picture.name = keys["name"].text();
            picture.area = keys.need("area").area();
            keys.set("opacity", picture.opacity, &Field::number, 0, 1);
            picture.photograph = keys["photograph"].boolean();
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
    return pictures;
}

Markers read_markers(const Field& list, const Forces& pieces) {
    Markers markers;
    for (const Field& field : list.items(limits::tags)) {
        Marker& marker = markers.emplace_back();
        field.keeping(marker.extras).object([&](Fields& keys) {
            const Field tag = keys.need("tag");
            marker.tag = tag.whole(0, limits::tags - 1);
            if (std::ranges::count(markers, marker.tag, &Marker::tag) > 1) {
                tag.fail(fmt::format("the tag {} is used twice", marker.tag));
            }
            marker.size = keys.need("size").length(limits::least_marker, limits::most_marker);
            keys.set("at", marker.at, &Field::pose);
            if (const Field on = keys["on"]) {
                marker.on = pieces.id_meant(on.id());
                if (marker.at) {
                    on.fail(R"(a marker lies either "at" a place or "on" a piece)");
                }
            }
        });
    }
    return markers;
}

Json marker_json(const Marker& marker) {
    return Sparse()
        .always("tag", marker.tag)("size", marker.size)("at", marker.at)("on", marker.on)
        .with(marker.extras);
}

std::vector<PinnedMeasure> read_measures(const Field& list, const std::optional<Ids>& pieces) {
    std::vector<PinnedMeasure> measures;
    for (const Field& field : list.items(limits::findings)) {
        field.object([&](Fields& keys) {
            measures.push_back({read_anchor(keys.need("from"), pieces), read_anchor(keys.need("to"), pieces)});
        });
    }
    return measures;
}

std::vector<Sketch> read_sketches(const Field& list) {
    std::vector<Sketch> sketches;
    for (const Field& field : list.items(limits::sketches)) {
        field.object([&](Fields& keys) {
            Sketch& sketch = sketches.emplace_back(keys["side"].text(), keys.need("from").point());
            keys.set("to", sketch.to, &Field::point);
            sketch.text = keys["text"].text();
        });
    }
    return sketches;
}

Json sketch_json(const Sketch& sketch) {
    return Sparse()("side", sketch.side)
        .always("from", json_of(sketch.from))("to", sketch.to)("text", sketch.text)
        .with();
}

void write_setting(Sparse& out, const Setting& setting) {
    out("name", setting.name)("notes", setting.notes)("table", setting.table);
    out("characters_take_room", setting.characters_take_room);
    if (setting.tolerance) {
        out.always("tolerance",
                   Json::Object{{"length", setting.tolerance->length}, {"angle", setting.tolerance->angle}});
    }
    out.always("sides", json_list(setting.sides, side_json));
    out.unless_empty("scenario", scenario_json(setting.scenario));
}

Json terrain_json(const Terrain& terrain) {
    Sparse out;
    out("id", terrain.id)("type", terrain.type)("name", terrain.name)("width", terrain.region.width);
    out.list(terrain.region.width ? "path" : "outline", terrain.region.points,
             [](Vec point) { return json_of(point); });
    return out("height", terrain.height)("locked", terrain.locked)("orphaned", terrain.orphaned).with(terrain.extras);
}

Json picture_json(const Picture& picture) {
    Sparse out;
    out("id", picture.id)("name", picture.name)("area", picture.area)("opacity", picture.opacity, 1.0);
    out("photograph", picture.photograph);
    return out.always("data", QByteArray::fromStdString(*picture.data).toBase64().toStdString()).with(picture.extras);
}

Json pinned_measure_json(const PinnedMeasure& measure) {
    return Json::Object{{"from", anchor_json(measure.from)}, {"to", anchor_json(measure.to)}};
}

} // namespace sandtable::io
