#include "ways.hpp"

namespace sandtable::play {

namespace {

constexpr double probe_step = 5;
constexpr int most_probes = 200;
constexpr double elbow_room = 15;

/// A ford, a bridge or a road where it goes over a river.
struct Crossing {
    std::size_t river = 0; ///< Among the battle's terrain, as is `by`.
    std::size_t by = 0;
    Vec middle;
    Vec along; ///< A unit vector from bank to bank.
    double length = 0;
    double width = 0;
};

/// How far the region goes on from a point in it.
double run_within(const Region& region, Vec from, Vec way) {
    int steps = 0;
    while (steps < most_probes && region.contains(from + way * (probe_step * (steps + 1)))) {
        ++steps;
    }
    return probe_step * steps;
}

std::optional<Vec> middle_of_overlap(const Region& one, const Region& other) {
    constexpr int points_across = 40;
    const Bounds a = one.bounds();
    const Bounds b = other.bounds();
    const Vec low{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)};
    const Vec high{std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)};
    std::vector<Vec> shared;
    Vec sum;
    for (int i = 0; a.meets(b) && i < points_across * points_across; ++i) {
        const auto [row, column] = std::div(i, points_across);
        const Vec point =
            low + Vec{(high.x - low.x) * (column + 0.5), (high.y - low.y) * (row + 0.5)} * (1.0 / points_across);
        if (other.contains(point) && one.contains(point)) {
            shared.push_back(point);
            sum = sum + point;
        }
    }
    if (shared.empty()) {
        return std::nullopt;
    }
    const Vec mean = sum * (1.0 / static_cast<double>(shared.size()));
    return std::ranges::min(shared, {}, [&](Vec point) { return norm(point - mean); });
}

/// A road is crossed along its line, and anything else by the shortest way over the water.
Crossing measure_crossing(const Region& river, const Region& by, Vec middle) {
    constexpr int facing_step = 5;
    const auto span = [&](const Region& region, Vec way) {
        return run_within(region, middle, way) + run_within(region, middle, -way);
    };
    Crossing crossing;
    double best = unbounded;
    for (int facing = 0; facing < 180; facing += facing_step) {
        const Vec way = ahead_of(facing);
        const double skew = by.width      ? by.angle_to({middle, 1.0 * facing})
                            : river.width ? -river.angle_to({middle, 1.0 * facing})
                                          : span(river, way);
        if (skew < best) {
            best = skew;
            crossing.along = way;
        }
    }
    const auto centre = [&](const Region& region, Vec way) {
        middle = middle + way * ((run_within(region, middle, way) - run_within(region, middle, -way)) / 2);
        return span(region, way) + probe_step;
    };
    crossing.length = centre(river, crossing.along);
    crossing.width = by.width.value_or(0);
    crossing.width = std::max(crossing.width, centre(by, {-crossing.along.y, crossing.along.x}));
    crossing.middle = middle;
    return crossing;
}

/// Those of the last terrain that this thread asked about are kept.
const std::vector<Crossing>& crossings_of(const Field& field) {
    thread_local std::uint64_t rules = 0;
    thread_local Shared<std::vector<Terrain>> terrain;
    thread_local std::vector<Crossing> crossings;
    if (rules == field.ruleset.serial.number() && terrain == field.battle.terrain) {
        return crossings;
    }
    rules = field.ruleset.serial.number();
    terrain = field.battle.terrain;
    crossings.clear();
    const auto is = [&](std::size_t i, bool TerrainType::* quality) {
        const TerrainType* type = field.ruleset.terrain.find((*terrain)[i].type);
        return type && type->*quality;
    };
    for (std::size_t river = 0; river < terrain->size(); ++river) {
        for (std::size_t by = 0; is(river, &TerrainType::needs_crossing) && by < terrain->size(); ++by) {
            const Region& water = (*terrain)[river].region;
            if (const auto middle = is(by, &TerrainType::is_crossing) ? middle_of_overlap(water, (*terrain)[by].region)
                                                                      : std::nullopt) {
                Crossing& crossing = crossings.emplace_back(measure_crossing(water, (*terrain)[by].region, *middle));
                crossing.river = river;
                crossing.by = by;
            }
        }
    }
    return crossings;
}

bool lies_between(const Region& river, Vec from, Vec to) {
    if (!river.width) {
        return river.crossed_by({from, to});
    }
    bool parts = false;
    for (std::size_t i = 1; i < river.points.size(); ++i) {
        const Vec a = river.points[i - 1];
        const Vec b = river.points[i];
        parts ^= (cross(to - from, a - from) > 0) != (cross(to - from, b - from) > 0) &&
                 (cross(b - a, from - a) > 0) != (cross(b - a, to - a) > 0);
    }
    return parts;
}

/// First to the near bank with room to wheel, and once in line straight over.
Vec point_for_crossing(const Crossing& crossing, const Region& river, const Box& body) {
    const Vec bank = crossing.middle - crossing.along * (crossing.length / 2 + probe_step);
    const Vec over =
        lies_between(river, body.centre + body.back() * body.half_depth, bank) ? -crossing.along : crossing.along;
    const Vec aside{-over.y, over.x};
    const double slack = std::max(probe_step, crossing.width / 2 - body.half_width);
    const double offset = dot(body.front() - crossing.middle, aside);
    const Vec lane = crossing.middle + aside * std::clamp(offset, -slack / 2, slack / 2);
    return std::abs(offset) <= slack ? lane + over * (crossing.length / 2 + 2 * body.half_depth + elbow_room)
                                     : lane - over * (crossing.length / 2 + body.half_width);
}

std::optional<Waypoint> way_over_river(const Field& field, const Party& party, Vec goal) {
    constexpr double moves_round_to_stay_dry = 2;
    constexpr double moves_to_form_column = 4;
    const std::vector<Terrain>& terrain = *field.battle.terrain;
    const Vec rear = party.body.centre + party.body.back() * party.body.half_depth;
    std::optional<Waypoint> best;
    double shortest = unbounded;
    for (const Crossing& crossing : crossings_of(field)) {
        const Terrain& river = terrain[crossing.river];
        const Footing footing = footing_of(field, party, river);
        if (footing == Footing::Good ||
            !(lies_between(river.region, rear, goal) || norm(goal - crossing.middle) < crossing.length)) {
            continue;
        }
        const bool fits = 2 * party.body.half_width <= crossing.width;
        const double detour = norm(crossing.middle - rear) + norm(goal - crossing.middle) - norm(goal - rear) +
                              (fits ? 0 : moves_to_form_column * party.move);
        if (detour < shortest && (footing == Footing::Barred || detour < moves_round_to_stay_dry * party.move)) {
            shortest = detour;
            best = {point_for_crossing(crossing, river.region, party.body), &terrain[crossing.by], true,
                    fits ? std::nullopt : std::optional(crossing.width)};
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
        if (footing != Footing::Good && !field.ruleset.terrain.find(terrain.type)->needs_crossing) {
            pass(terrain.region.points, terrain.region.width.value_or(0) / 2, &terrain,
                 footing == Footing::Barred ? unbounded : moves_round_bad_going * party.move);
        }
    }
    for (const Box& box : fixed) {
        if (!onward.crosses) {
            pass(box.corners(), party.first().gap, nullptr, unbounded);
        }
    }
    return way;
}

} // namespace sandtable::play
