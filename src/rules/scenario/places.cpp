// Finding a place by its id.
#include "sandtable/rules/places.hpp"

#include "sandtable/model/messages/scenario.hpp"

namespace sandtable::rules {
namespace {

enum class CommonPlace { OwnHalf, EnemyHalf, OwnZone, EnemyZone, Centre };
constexpr auto spellings(CommonPlace /*unused*/) {
    return words("own-half", "enemy-half", "own-zone", "enemy-zone", "centre");
}
constexpr std::string_view own_edge_id = "own-edge";
constexpr std::string_view enemy_edge_id = "enemy-edge";

TableEdge opposite(TableEdge edge) {
    return table_edges.at((static_cast<std::size_t>(edge) + 2) % table_edges.size());
}

TableEdge edge_ahead_of(const Setting& setting, std::string_view side) {
    const Side* own = setting.side(side);
    const double facing = own ? normal_angle(facing_of_side(setting, *own)) : 0;
    return table_edges.at(static_cast<std::size_t>(std::lround(facing / 90)) % table_edges.size());
}

Region region_of(const Bounds& area) {
    return {{area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}}};
}

Region region_about(Vec point, double reach) {
    return {{point, point}, 2 * reach};
}

/// The half of the table along an edge, less `short_by` at the middle line.
Region half_along(const Setting& setting, TableEdge edge, double short_by) {
    const Segment line = edge_line(setting, edge);
    const Vec inward = ahead_of(facing_inward(edge));
    const Vec across = inward * (dot(setting.table_bounds().centre() - line.from, inward) - short_by);
    return {{line.from, line.to, line.to + across, line.from + across}};
}

/// The one that has this id or, failing that, this name.
template <class T>
const T* part_called(const std::vector<T>& parts, const std::string& id) {
    auto found = std::ranges::find(parts, id, [](const T& each) { return normal_id(each.id); });
    if (found == parts.end() && !id.empty()) {
        found = std::ranges::find(parts, id, [](const T& each) { return normal_id(each.name); });
    }
    return found == parts.end() ? nullptr : &*found;
}

Place all_objectives(const Ruleset& ruleset, const Scenario& scenario) {
    Place all{.id = std::string(any_objective),
              .name = messages::any_of_kind(messages::objective_word()),
              .kind = Place::Kind::Objective,
              .each = std::string(messages::objective_word.pattern)};
    std::ranges::transform(scenario.objectives, std::back_inserter(all.regions),
                           [&](const Objective& each) { return region_about(each.at, reach_of(ruleset, each)); });
    return all;
}

std::optional<Place> scenario_place(const Ruleset& ruleset, const Scenario& scenario, const std::string& id) {
    const Objective* objective = part_called(scenario.objectives, id);
    const Zone* zone = part_called(scenario.zones, id);
    if (zone && (!objective || normal_id(zone->id) == id)) {
        return Place{zone->id, Message::plain(zone->label()), Place::Kind::Area, {region_of(zone->area)}};
    }
    if (!objective) {
        return std::nullopt;
    }
    return Place{objective->id,
                 Message::plain(objective->label()),
                 Place::Kind::Objective,
                 {region_about(objective->at, reach_of(ruleset, *objective))}};
}

std::optional<Place> edge_place(const Setting& setting, const std::string& id, std::string_view side) {
    const auto edge = edge_named(setting, id, side);
    if (!edge) {
        return std::nullopt;
    }
    const Segment line = edge_line(setting, *edge);
    const Message name = id == own_edge_id     ? messages::own_edge()
                         : id == enemy_edge_id ? messages::enemy_edge()
                                               : edge_name(*edge);
    return Place{id, name, Place::Kind::Edge, {{{line.from, line.to}, 0}}, edge};
}

std::optional<Place> deployment_zones(const Setting& setting, const std::string& id, std::string_view side, bool own) {
    Place place{id, own ? messages::own_zone() : messages::enemy_zone()};
    for (const Side& each : setting.sides) {
        if (each.zone && (each.id == side) == own) {
            place.regions.push_back(region_of(*each.zone));
        }
    }
    return place.regions.empty() ? std::nullopt : std::optional(place);
}

std::optional<Place> common_place(const Ruleset& ruleset, const Setting& setting, const std::string& id,
                                  std::string_view side) {
    const auto which = spelled<CommonPlace>(id);
    if (!which) {
        return edge_place(setting, id, side);
    }
    const TableEdge ahead = edge_ahead_of(setting, side);
    switch (*which) {
    case CommonPlace::OwnHalf:
        return Place{id, messages::own_half(), Place::Kind::Area, {half_along(setting, opposite(ahead), 0)}};
    case CommonPlace::EnemyHalf: // The middle line is in a side's own half alone.
        return Place{id, messages::enemy_half(), Place::Kind::Area, {half_along(setting, ahead, 2 * noise)}};
    case CommonPlace::Centre:
        return Place{id,
                     messages::table_centre(),
                     Place::Kind::Objective,
                     {region_about(setting.table_bounds().centre(), ruleset.holding.within)}};
    default:
        return deployment_zones(setting, id, side, which == CommonPlace::OwnZone);
    }
}

std::optional<Place> terrain_place(const Ruleset& ruleset, const std::vector<Terrain>& all, const std::string& id) {
    if (const Terrain* found = part_called(all, id)) {
        const Message name = found->name.empty()
                                 ? messages::unnamed_terrain(ruleset.terrain.name_of(found->type), found->id)
                                 : Message::plain(found->name);
        return Place{found->id, name, Place::Kind::Area, {found->region}};
    }
    const TerrainType* type = ruleset.terrain.match(id);
    if (!type) {
        return std::nullopt;
    }
    Place place{.id = type->id, .name = messages::any_of_kind(type->name), .each = type->name};
    for (const Terrain& terrain : all) {
        if (terrain.type == type->id) {
            place.regions.push_back(terrain.region);
        }
    }
    return place;
}

} // namespace

std::optional<Place> find_place(const Ruleset& ruleset, const Battle& battle, std::string_view id,
                                std::string_view side) {
    const std::string wanted = normal_id(id);
    if (wanted == any_objective) {
        return all_objectives(ruleset, battle.scenario);
    }
    if (auto common = common_place(ruleset, battle, wanted, side)) {
        return common;
    }
    if (auto own = scenario_place(ruleset, battle.scenario, wanted)) {
        return own;
    }
    return terrain_place(ruleset, *battle.terrain, wanted);
}

Ids place_ids(const Ruleset& ruleset, const Battle& battle) {
    Ids ids{std::string(any_objective)};
    const auto more = std::back_inserter(ids);
    std::ranges::transform(battle.scenario.objectives, more, &Objective::id);
    std::ranges::transform(battle.scenario.zones, more, &Zone::id);
    std::ranges::copy(edge_ids(), more);
    std::ranges::copy_if(all_spellings<CommonPlace>(), more, [&](const std::string& id) {
        return std::ranges::all_of(
            battle.sides, [&](const Side& side) { return common_place(ruleset, battle, id, side.id).has_value(); });
    });
    std::ranges::transform(*battle.terrain, more, &Terrain::id);
    std::ranges::copy_if(ruleset.terrain.ids(), more, [&](const std::string& type) {
        return std::ranges::count(*battle.terrain, type, &Terrain::type) > 1;
    });
    return ids;
}

Ids built_in_place_ids() {
    Ids ids = edge_ids();
    std::ranges::copy(all_spellings<CommonPlace>(), std::back_inserter(ids));
    ids.emplace_back(any_objective);
    return ids;
}

Ids edge_ids() {
    Ids ids{std::string(own_edge_id), std::string(enemy_edge_id)};
    std::ranges::copy(all_spellings<TableEdge>(), std::back_inserter(ids));
    return ids;
}

std::optional<TableEdge> edge_named(const Setting& setting, std::string_view id, std::string_view side) {
    const std::string wanted = normal_id(id);
    if (wanted == own_edge_id || wanted == enemy_edge_id) {
        const TableEdge ahead = edge_ahead_of(setting, side);
        return wanted == own_edge_id ? opposite(ahead) : ahead;
    }
    return spelled<TableEdge>(wanted);
}

Message edge_name(TableEdge edge) {
    constexpr std::array names{messages::north_edge, messages::east_edge, messages::south_edge, messages::west_edge};
    return names.at(static_cast<std::size_t>(edge))();
}

Segment edge_line(const Setting& setting, TableEdge edge) {
    const auto [width, depth] = setting.table;
    return {{edge == TableEdge::East ? width : 0, edge == TableEdge::South ? depth : 0},
            {edge == TableEdge::West ? 0 : width, edge == TableEdge::North ? 0 : depth}};
}

double facing_inward(TableEdge edge) {
    return 90.0 * static_cast<int>(opposite(edge));
}

} // namespace sandtable::rules
