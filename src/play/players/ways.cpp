#include "ways.hpp"
#include "crossings.hpp"

namespace sandtable::play {

namespace {

constexpr double elbow_room = 15;

/// First to where a wheel will put the body in the lane, and from there straight over.
Waypoint way_into_lane(const Lane& lane, double length, const Region& river, const Box& body) {
    constexpr double least_slack = 4;
    constexpr double far_ahead = 5'000;
    const Vec bank = lane.middle - lane.along * (length / 2 + elbow_room);
    const Vec over = lies_between(river, body.centre + body.back() * body.half_depth, bank) ? -lane.along : lane.along;
    const Vec right{-over.y, over.x};
    const double hand = dot(over, body.right) < 0 ? -1 : 1;
    const Vec corner = body.front() + body.right * (hand * body.half_width); // That it would wheel about.
    const Vec wheeled = corner - right * (hand * body.half_width);
    const double offset = dot(wheeled - lane.middle, right);
    const double before_middle = dot(lane.middle - wheeled, over);
    if (std::abs(offset) <= std::max(least_slack, lane.slack) || before_middle < length / 2 - least_slack) {
        return {wheeled + over * far_ahead};
    }
    const double aside = std::abs(offset) - std::max(0.0, lane.slack) / 2;
    const double room = before_middle - length / 2;
    const Vec ahead = -body.back();
    const double closing = -dot(ahead, right) * std::copysign(1, offset);
    const double run = closing > 0 ? aside / closing : unbounded;
    const double room_left = room - run * dot(ahead, over);
    if (closing > 0 && room_left > 0 && room_left < std::max(4 * body.half_width, room / 2)) { // Its heading will do.
        return {.at = body.front() + ahead * far_ahead, .most_run = run + least_slack / 2};
    }
    const Vec shift =
        right * -std::copysign(aside, offset) +
        over * std::max(0.0, room - std::clamp(room - aside, elbow_room, 2 * body.half_width + elbow_room));
    return {.at = body.front() + shift * std::max(1.0, 4 * body.half_width / norm(shift)), .most_run = norm(shift)};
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
            best = way_into_lane(lane, crossing.length, river.region, party.body);
            best->by = &terrain[crossing.by];
            best->crosses = true;
            best->gap_to_crossing = norm(lane.middle - party.body.front()) - crossing.length;
            best->narrows_to = fits ? std::nullopt : std::optional(crossing.width);
        }
    }
    return best;
}

/// The point to pass a patch by, on the nearer side that is on the table. Unset if it is not in the way.
std::optional<Vec> point_to_pass(const Field& field, const Box& body, Vec goal, const Region& patch, double margin) {
    constexpr double sharpest = 0.9; // The sine of a swerve.
    const Vec from = body.front();
    const double facing = facing_of(goal - from);
    const Box front = Box::at({from, facing}, {2 * (body.half_width + margin), noise * 10});
    if (!Sweep{{goal - from}}.bounds_of(front).meets(patch.bounds()) || !patch.swept_by(front, {goal - from}) ||
        patch.swept_by(body)) {
        return std::nullopt;
    }
    const double room = body.half_width + margin + patch.width.value_or(0) / 2 + elbow_room;
    std::optional<Vec> best;
    double least = unbounded;
    for (const double hand : {-1, 1}) {
        const auto swerve_for = [&](Vec point) {
            const bool is_passed = dot(point - from, goal - from) < 0;
            return is_passed ? -180
                             : hand * turn_between(facing, facing_of(point - from)) +
                                   to_degrees(std::asin(std::min(sharpest, room / norm(point - from))));
        };
        const Vec corner = std::ranges::max(patch.points, {}, swerve_for);
        const Vec point = from + ahead_of(facing + hand * swerve_for(corner)) * (norm(corner - from) + body.half_depth);
        const bool has_room = field.battle.table_bounds().overhang({point, point}) < -body.half_width;
        const double turn = std::abs(turn_between(facing_of(-body.back()), facing_of(point - from)));
        if (const double effort = swerve_for(corner) + turn + (has_room ? 0 : limits::length); effort < least) {
            least = effort;
            best = point;
        }
    }
    return best;
}

} // namespace

bool is_patch(const Field& field, const Terrain& terrain) {
    const TerrainType* type = field.ruleset.terrain.find(terrain.type);
    const auto place = static_cast<std::size_t>(&terrain - field.battle.terrain->data());
    return type && !type->is_crossing &&
           std::ranges::count(crossings_of(field.ruleset, field.battle), place, &Crossing::river) == 0;
}

Footing footing_of(const Field& field, const Party& party, const Terrain& terrain) {
    const TerrainType* type = field.ruleset.terrain.find(terrain.type);
    Footing worst = Footing::Good;
    for (const Troops* member : party.members) {
        worst = type ? std::max(worst, member->abilities->footing[type - field.ruleset.terrain.data()]) : worst;
    }
    return worst;
}

bool is_against_barred_ground(const Field& field, const Party& party) {
    return std::ranges::any_of(*field.battle.terrain, [&](const Terrain& terrain) {
        return footing_of(field, party, terrain) == Footing::Barred &&
               terrain.region.swept_by(party.body, {party.first().ahead() * (party.move / 4)});
    });
}

Waypoint way_toward(const Field& field, const Party& party, Vec goal, const std::vector<Box>& fixed) {
    constexpr double moves_round_bad_going = 1.5;
    constexpr double moves_looked_ahead = 4;
    const Vec from = party.body.front();
    const Waypoint onward = way_over_river(field, party, goal).value_or(Waypoint{goal});
    // Only what is near matters yet.
    const Vec ahead = from + (onward.at - from) * std::min(1.0, moves_looked_ahead * party.move /
                                                                    std::max(noise, norm(onward.at - from)));
    Waypoint way = onward;
    double nearest = unbounded;
    const auto pass = [&](const Region& patch, double margin, const Terrain* terrain, double longest_detour) {
        const std::optional<Vec> point = point_to_pass(field, party.body, ahead, patch, margin);
        const double run = point ? norm(*point - from) : unbounded;
        if (run < nearest && run + norm(onward.at - *point) - norm(onward.at - from) < longest_detour) {
            nearest = run;
            way = {*point, terrain};
        }
    };
    for (const Terrain& terrain : *field.battle.terrain) {
        const Footing footing = footing_of(field, party, terrain);
        if (footing != Footing::Good && is_patch(field, terrain) && !terrain.region.contains(goal)) {
            pass(terrain.region, 0, &terrain,
                 footing == Footing::Barred ? unbounded : moves_round_bad_going * party.move);
        }
    }
    for (const Box& box : fixed) {
        if (!onward.crosses && separation(box, party.body) > party.move / 2 &&
            separation(box, party.body) < moves_looked_ahead * party.move) {
            const std::array corners = box.corners();
            pass({{corners.begin(), corners.end()}}, party.first().gap, nullptr, unbounded);
        }
    }
    return way;
}

} // namespace sandtable::play
