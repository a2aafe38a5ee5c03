// Where reinforcements may come on, and finding room there.
#include "entrances.hpp"

#include "holding.hpp"
#include "rules/movement/halting_places.hpp"
#include "rules/movement/room.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::rules {
namespace {

/// How far to either side of a crowded road a piece may come on, and how near a unit must be to crowd it.
constexpr double road_margin = 152.4;

/// Where a strip meets an edge.
void add_gates(std::vector<Gate>& gates, const Setting& setting, const Region& road, TableEdge edge) {
    const Segment line = edge_line(setting, edge);
    const Vec inward = ahead_of(facing_inward(edge));
    const Vec half = (line.to - line.from) * (*road.width / 2 / line.length());
    const auto depth = [&](Vec point) { return dot(point - line.from, inward); };
    std::optional<Vec> last_met;
    for (std::size_t i = 1; i < road.points.size(); ++i) {
        const Vec from = road.points[i - 1];
        const Vec to = road.points[i];
        const Vec nearest = depth(from) * depth(to) < 0 ? from + (to - from) * (depth(from) / (depth(from) - depth(to)))
                            : std::abs(depth(from)) < std::abs(depth(to)) ? from
                                                                          : to;
        const Vec met = line.nearest(nearest);
        if (within(norm(met - nearest), entrance_reach) && (!last_met || norm(met - *last_met) > 2 * *road.width)) {
            gates.push_back({edge, {line.nearest(met - half), line.nearest(met + half)}});
            last_met = met;
        }
    }
}

/// A piece's bases as they would stand at the origin.
struct Silhouette {
    std::vector<Box> bases;
    Size body;
    Bounds bounds;
};

Silhouette silhouette_of(const World& world, Subject piece) {
    Silhouette shape;
    if (piece.holder == Holder::Unit) {
        const Arrangement& laid = world.layout().units[piece.index];
        shape.body = laid.measurements.size;
        for (const auto* stands : {&laid.stands, &laid.character_places}) {
            std::ranges::transform(*stands, std::back_inserter(shape.bases), &Stand::box);
        }
    } else {
        shape.body = base_of(world.ruleset, *world.battle.characters[piece.index]);
        shape.bases = {Box::at({}, shape.body)};
    }
    const Footprint merged(shape.bases, {});
    shape.bases = merged.parts();
    shape.bounds = merged.bounds();
    return shape;
}

/// Poses with the rear on the edge, all along a gate and as far past its ends as still covers it.
void add_poses_at(std::vector<Pose>& poses, const Gate& gate, const Bounds& own) {
    constexpr double most_steps = 400;
    const double facing = facing_inward(gate.edge);
    const double half = (gate.line.length() + own.size().width) / 2;
    const double step = std::max(5.0, half / most_steps);
    const Vec middle = gate.line.middle() + ahead_of(facing) * own.high.y - right_of(facing) * own.centre().x;
    const auto steps = static_cast<int>(half / step);
    for (int i = -steps; i <= steps; ++i) {
        poses.push_back({middle + right_of(facing) * (i * step), facing});
    }
}

void add_poses_in(std::vector<Pose>& poses, const Bounds& area, double facing, Size body) {
    constexpr int steps = 30;
    const Vec middle = area.centre() + ahead_of(facing) * (body.depth / 2);
    const Size step{area.size().width / (2 * steps), area.size().depth / (2 * steps)};
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            poses.push_back({middle + Vec{column * step.width, row * step.depth}, facing});
        }
    }
}

std::vector<Pose> poses_at(const Battle& battle, const Entrance& entrance, const Silhouette& shape, const Side& side) {
    std::vector<Pose> poses;
    for (const Gate& gate : entrance.gates) {
        add_poses_at(poses, gate, shape.bounds);
    }
    if (entrance.gates.empty()) {
        for (const Region& region : entrance.place.regions) {
            add_poses_in(poses, region.bounds(), facing_of_side(battle, side), shape.body);
        }
    }
    return poses;
}

bool is_free_ground(const World& world, Subject piece, const Ground& ground, double gap) {
    const Bounds& bounds = ground.footprint->bounds();
    const auto is_too_near = [&](Subject other) {
        return shortest_line(*ground.footprint, *world.ground(other)->footprint, gap).has_value();
    };
    return within(world.battle.table_bounds().overhang(bounds), 0) &&
           std::ranges::none_of(pieces_near(world, bounds.grown(gap)), is_too_near) &&
           barred_ends(journey_of(world.scope(piece), ground, {}, MoveKind::Placed)).empty();
}

} // namespace

std::optional<Entrance> entrance_of(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival,
                                    std::string_view side) {
    std::optional<Place> place = find_place(ruleset, battle, arrival.by, side);
    if (!place) {
        return std::nullopt;
    }
    Entrance entrance{std::move(*place)};
    if (const auto edge = entrance.place.edge) {
        entrance.gates = {{*edge, edge_line(battle, *edge)}};
    }
    for (const Region& region : entrance.place.regions) {
        for (const TableEdge edge : table_edges) {
            if (entrance.place.kind == Place::Kind::Area && region.width && arrival.edge.value_or(edge) == edge) {
                add_gates(entrance.gates, battle, region, edge);
            }
        }
    }
    const Side* own = battle.side(side);
    const Vec forward = ahead_of(own ? facing_of_side(battle, *own) : 0);
    std::ranges::stable_sort(entrance.gates, {}, [&](const Gate& gate) { return dot(gate.line.middle(), forward); });
    return entrance;
}

Message way_of(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival) {
    const Piece* first = arrival.pieces.empty() ? nullptr : battle.piece(arrival.pieces.front());
    const auto entrance = entrance_of(ruleset, battle, arrival, first ? std::string_view(first->side) : "");
    const Message name = entrance ? entrance->place.name : Message::plain(arrival.by);
    if (arrival.edge) {
        return messages::by_place(messages::road_at_edge(name, edge_name(*arrival.edge)));
    }
    if (!entrance || !entrance->gates.empty()) {
        return messages::by_place(name);
    }
    return entrance->place.kind == Place::Kind::Area ? messages::in_place(name) : messages::at_place(name);
}

std::optional<Entrance> entrance_now(const World& world, const Piece& piece) {
    const Arrival* arrival = world.battle.scenario.arrival_of(piece.id);
    auto entrance = arrival ? entrance_of(world.ruleset, world.battle, *arrival, piece.side) : std::nullopt;
    if (!entrance || entrance->place.edge) {
        return entrance;
    }
    for (Gate& gate : entrance->gates) {
        const auto crowds = [&](Subject other) {
            return world.battle.id_of(other) != piece.id &&
                   within(distance_to(*world.ground(other)->footprint, gate.line), road_margin);
        };
        if (std::ranges::any_of(pieces_near(world, Bounds{gate.line.from, gate.line.to}.grown(road_margin)), crowds)) {
            const Segment edge = edge_line(world.battle, gate.edge);
            const Vec more = (edge.to - edge.from) * (road_margin / edge.length());
            gate.line = {edge.nearest(gate.line.from - more), edge.nearest(gate.line.to + more)};
        }
    }
    return entrance;
}

bool is_at(const Entrance& entrance, const Ground& ground, const Tolerance& tolerance) {
    if (entrance.gates.empty()) {
        return is_inside(ground, entrance.place, tolerance);
    }
    return std::ranges::any_of(entrance.gates, [&](const Gate& gate) {
        return within(distance_to(*ground.footprint, gate.line), entrance_reach);
    });
}

std::optional<Pose> place_to_arrive(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject piece,
                                    std::optional<Vec> near) {
    const World world(ruleset, battle, report);
    const std::optional<Entrance> entrance = entrance_now(world, *battle.piece_at(piece));
    const Silhouette shape = silhouette_of(world, piece);
    if (!entrance || entrance->place.regions.empty() || shape.bases.empty()) {
        return std::nullopt;
    }
    const Vec wanted = near.value_or(entrance->gates.empty() ? entrance->place.regions.front().bounds().centre()
                                                             : entrance->gates.front().line.middle());
    std::vector<Pose> poses = poses_at(battle, *entrance, shape, *battle.side(battle.side_of(piece)));
    std::ranges::stable_sort(poses, {},
                             [&](const Pose& pose) { return norm(Box::at(pose, shape.body).centre - wanted); });
    const double gap = clearance_in(world) + strictest_ranges(ruleset, battle).gap;
    const auto found = std::ranges::find_if(poses, [&](const Pose& pose) {
        const Footprint bases(shape.bases, pose);
        const Ground ground{&bases, Box::at(pose, shape.body), pose.facing};
        return is_at(*entrance, ground, tolerance_of(ruleset, battle)) && is_free_ground(world, piece, ground, gap);
    });
    return found == poses.end() ? std::nullopt : std::optional(*found);
}

} // namespace sandtable::rules
