#include "ways.hpp"
#include "crossings.hpp"

namespace sandtable::play {

namespace {

constexpr double elbow_room = 15;

/// First to the near bank with room to wheel, and once in line straight over.
Vec point_for_crossing(const Lane& lane, double length, const Region& river, const Box& body) {
    constexpr double least_slack = 5;
    const Vec bank = lane.middle - lane.along * (length / 2 + elbow_room);
    const Vec over = lies_between(river, body.centre + body.back() * body.half_depth, bank) ? -lane.along : lane.along;
    const Vec from = body.front() - lane.middle;
    // A body that comes in at a slant must be in line by the time that it reaches the water.
    const double slack = std::max(least_slack, lane.slack) + std::max(0.0, -dot(from, over) - length) / 2;
    return std::abs(cross(from, over)) <= slack ? lane.middle + over * (length / 2 + 2 * body.half_depth + elbow_room)
                                                : lane.middle - over * (length / 2 + body.half_width);
}

std::optional<Waypoint> way_over_river(const Field& field, const Party& party, Vec goal) {
    constexpr double moves_round_to_stay_dry = 2;
    constexpr double moves_to_form_column = 4;
    const std::vector<Terrain>& terrain = *field.battle.terrain;
    const Vec rear = party.body.centre + party.body.back() * party.body.half_depth;
    const double width = 2 * party.body.half_width;
    std::optional<Waypoint> best;
    double shortest = unbounded;
    for (const Crossing& crossing : crossings_of(field.ruleset, field.battle)) {
        const Terrain& river = terrain[crossing.river];
        const Footing footing = footing_of(field, party, river);
        if (footing == Footing::Good || !lies_between(river.region, rear, goal) || river.region.contains(goal)) {
            continue;
        }
        const Lane lane = crossing.lane_for(width, party.body.front(), goal);
        const bool fits = width <= crossing.width;
        const double detour = norm(lane.middle - rear) + norm(goal - lane.middle) - norm(goal - rear) +
                              (fits ? 0 : moves_to_form_column * party.move);
        if (detour < shortest && (footing == Footing::Barred || detour < moves_round_to_stay_dry * party.move)) {
            shortest = detour;
            best = {point_for_crossing(lane, crossing.length, river.region, party.body), &terrain[crossing.by], true,
                    fits ? std::nullopt : std::optional(crossing.width), std::max(0.0, lane.slack)};
        }
    }
    return best;
}

/// The point to pass an outline by, on the nearer side that is on the table. Unset if it is not in the way.
std::optional<Vec> point_to_pass(const Field& field, const Box& body, Vec goal, std::span<const Vec> outline,
                                 double margin) {
    const Vec from = body.front();
    const double length = norm(goal - from);
    const Vec way = (goal - from) * (1 / std::max(length, noise));
    const Vec aside{-way.y, way.x};
    const auto offset = [&](Vec point) { return dot(point - from, aside); };
    const auto onward = [&](Vec point) { return dot(point - from, way); };
    const auto [left, right] = std::ranges::minmax(outline, {}, offset);
    const auto [near, far] = std::ranges::minmax(outline, {}, onward);
    const double room = body.half_width + margin;
    if (offset(left) >= room || offset(right) <= -room || onward(far) <= 0 || onward(far) >= length ||
        onward(near) < -body.half_depth) {
        return std::nullopt;
    }
    const std::array sides{left - aside * (room + elbow_room), right + aside * (room + elbow_room)};
    return std::ranges::min(sides, {}, [&](Vec point) {
        const bool has_room = field.battle.table_bounds().overhang({point, point}) < -body.half_width;
        return std::abs(offset(point)) + (has_room ? 0 : limits::length);
    });
}

} // namespace

bool is_patch(const Ruleset& ruleset, const Terrain& terrain) {
    const TerrainType* type = ruleset.terrain.find(terrain.type);
    return type && !type->is_crossing && !(type->needs_crossing && terrain.region.width);
}

Footing footing_of(const Field& field, const Party& party, const Terrain& terrain) {
    const TerrainType* type = field.ruleset.terrain.find(terrain.type);
    Footing worst = Footing::Good;
    for (const Troops* member : party.members) {
        worst = type ? std::max(worst, member->abilities->footing[type - field.ruleset.terrain.data()]) : worst;
    }
    return worst;
}

Waypoint way_toward(const Field& field, const Party& party, Vec goal, const std::vector<Box>& fixed) {
    constexpr double moves_round_bad_going = 1.5;
    const Vec from = party.body.front();
    const Waypoint onward = way_over_river(field, party, goal).value_or(Waypoint{goal});
    Waypoint way = onward;
    double nearest = unbounded;
    const auto pass = [&](std::span<const Vec> outline, double margin, const Terrain* terrain, double longest_detour) {
        const std::optional<Vec> point = point_to_pass(field, party.body, onward.at, outline, margin);
        const double run = point ? norm(*point - from) : unbounded;
        if (run < nearest && run + norm(onward.at - *point) - norm(onward.at - from) < longest_detour) {
            nearest = run;
            way = {*point, terrain};
        }
    };
    for (const Terrain& terrain : *field.battle.terrain) {
        const Footing footing = footing_of(field, party, terrain);
        if (footing != Footing::Good && is_patch(field.ruleset, terrain)) {
            pass(terrain.region.points, terrain.region.width.value_or(0) / 2, &terrain,
                 footing == Footing::Barred ? unbounded : moves_round_bad_going * party.move);
        }
    }
    for (const Box& box : fixed) {
        if (!onward.crosses &&
            separation(box, party.body) > party.move / 2) { // From nearer it is too late to go round.
            pass(box.corners(), party.first().gap, nullptr, unbounded);
        }
    }
    return way;
}

} // namespace sandtable::play
