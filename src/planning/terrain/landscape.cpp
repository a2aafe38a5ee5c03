#include "landscape.hpp"

#include "sandtable/model/messages/planning.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::planning {
namespace {

constexpr Size themes_table{1829, 1219};

/// How a theme's feature comes out on a table of this size.
void add_feature(TerrainPieces& pieces, const TerrainType& type, const TableTheme::Feature& feature, Size table,
                 Chance& chance) {
    constexpr double most_times = 6;
    const double scale = std::clamp(std::min(table.width, table.depth) / themes_table.depth, 0.3, 1.5);
    const double ground = table.width * table.depth / (themes_table.width * themes_table.depth * scale * scale);
    const int drawn = chance.whole(feature.least, feature.most);
    const long count = is_way(type) ? drawn : std::lround(drawn * std::min(ground, most_times));
    double size = 1;
    for (long i = 0; i < count; ++i) {
        // Two at a time are much of a size, so that each side can have one.
        size = i % 2 == 0 ? chance.between(0.75, 1.25) * scale : size;
        const double stretch = chance.between(0.9, 1.15);
        const Size usual = feature.size.value_or(Size{limits::length, 0});
        pieces.push_back({type.id,
                          {std::round(usual.width * size * stretch),
                           type.width.value_or(std::round(usual.depth * size / stretch))}});
    }
}

} // namespace

Landscape::Landscape(const Game& game, unsigned seed) : ruleset(*game.ruleset), table(game.battle.table), chance(seed) {
    constexpr double round_an_objective = 50;
    const Battle& battle = game.battle;
    is_flipped_ = !battle.sides.empty() && std::abs(ahead_of(facing_of_side(battle, battle.sides.front())).x) > 0.75;
    if (is_flipped_) {
        std::swap(table.width, table.depth);
    }
    const auto here = [this](const Bounds& area) { return Bounds{flipped(area.low), flipped(area.high)}; };
    for (const Side& side : battle.sides) {
        zones.push_back(here(side.zone.value_or(usual_zone_for(battle.table, facing_of_side(battle, side)))));
    }
    const Report report = rules::check(ruleset, battle);
    const auto take = [&](const auto& piece) {
        if (!piece.footprint.empty()) {
            taken.push_back(Box::of(here(piece.footprint.bounds())));
        }
    };
    std::ranges::for_each(report.units, take);
    std::ranges::for_each(report.characters, take);
    for (const UnitReport& unit : report.units) {
        widest_front = std::max(widest_front, unit.measurements.size.width);
    }
    for (const Objective& objective : battle.scenario.objectives) {
        taken.push_back(Box{flipped(objective.at)}.grown(round_an_objective));
    }
    std::ranges::copy_if(*battle.terrain, std::back_inserter(kept), &Terrain::locked);
    for (Terrain& terrain : kept) {
        std::ranges::for_each(terrain.region.points, [this](Vec& point) { point = flipped(point); });
    }
}

void Landscape::add(const TerrainPiece& piece, Region region) {
    made.push_back({.type = piece.type, .name = piece.name, .region = std::move(region)});
}

void Landscape::leave_over(const TerrainPiece& piece) {
    left_over.push_back(piece.name.empty() ? type_of(piece.type).name : piece.name);
}

std::vector<Terrain> Landscape::finished() const {
    std::vector<Terrain> all = made;
    // A road runs through its village, and not under it.
    std::ranges::stable_partition(all, [this](const Terrain& each) { return !is_way(type_of(each.type)); });
    for (Terrain& terrain : all) {
        for (Vec& point : terrain.region.points) {
            point = flipped({std::round(point.x * 10) / 10, std::round(point.y * 10) / 10});
        }
    }
    return all;
}

const TerrainType* terrain_type_among(const Ruleset& ruleset, const Ids& words) {
    for (const std::string& word : words) {
        if (const TerrainType* type = ruleset.terrain.match(word)) {
            return type;
        }
    }
    const auto like = std::ranges::find_if(ruleset.terrain, [&](const TerrainType& type) {
        return !type.is_crossing && has(words, spelling(type.pattern));
    });
    return like == ruleset.terrain.end() ? nullptr : &*like;
}

TerrainPieces pieces_of_theme(const Game& game, const TableTheme& theme, unsigned seed) {
    Chance chance(~seed);
    TerrainPieces pieces;
    for (const TableTheme::Feature& feature : theme.features) {
        const TerrainType* type = terrain_type_among(*game.ruleset, feature.types);
        if (type && (feature.size || type->width)) {
            add_feature(pieces, *type, feature, game.battle.table, chance);
        }
    }
    std::ranges::for_each(pieces, [](TerrainPiece& piece) { piece.is_optional = true; });
    return pieces;
}

MadeTable make_table(const Game& game, TerrainPieces pieces, unsigned seed) {
    Landscape land(game, seed);
    const auto features = std::ranges::stable_partition(
        pieces, [&](const TerrainPiece& each) { return is_way(land.type_of(each.type)); });
    lay_ways(land, {pieces.begin(), features.begin()});
    lay_features(land, {features.begin(), features.end()});

    act::Remove old;
    for (const Terrain& terrain : *game.battle.terrain) {
        if (!terrain.locked) {
            old.terrain.push_back(terrain.id);
        }
    }
    Battle named = game.battle;
    named.terrain = land.kept;
    act::Put put{.terrain = land.finished()};
    for (Terrain& terrain : put.terrain) {
        terrain.id = named.unused_id("t");
        named.terrain.edit().push_back({terrain.id});
    }
    std::map<std::string, int> spare;
    std::ranges::for_each(land.left_over, [&](const std::string& name) { ++spare[name]; });
    Ids names;
    for (const auto& [name, count] : spare) {
        names.push_back(name + (count > 1 ? " × " + std::to_string(count) : ""));
    }
    if (!names.empty()) {
        land.notes.push_back(messages::terrain_left_over(list_of(names)));
    }
    const auto placed = static_cast<int>(put.terrain.size());
    return {{{std::move(old)}, {std::move(put)}}, placed, std::move(land.notes)};
}

} // namespace sandtable::planning
