#include "crossings.hpp"

namespace sandtable::play {

namespace {

constexpr double stream_step = 20;

std::vector<Vec> points_in_both(const Region& one, const Region& other) {
    constexpr double points_across = 48;
    constexpr double finest_step = 4;
    const Bounds a = one.bounds();
    const Bounds b = other.bounds();
    const Bounds shared{{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
                        {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
    const double step =
        std::max(finest_step, std::sqrt(std::abs(shared.size().width * shared.size().depth)) / points_across);
    std::vector<Vec> points;
    for (int row = 0; a.meets(b) && row * step < shared.size().depth; ++row) {
        for (int column = 0; column * step < shared.size().width; ++column) {
            if (const Vec point = shared.low + Vec{column * step, row * step};
                other.contains(point) && one.contains(point)) {
                points.push_back(point);
            }
        }
    }
    return points;
}

/// A road is crossed along its line, and anything else square to the river, or else by its own narrowest way.
Vec way_across(const Region& river, const Region& by, const std::vector<Vec>& shared) {
    constexpr int facing_step = 5;
    const Vec middle = shared[shared.size() / 2];
    std::vector<std::pair<double, int>> skews;
    for (int facing = 0; facing < 180; facing += facing_step) {
        const auto [near, far] =
            std::ranges::minmax(shared, {}, [&](Vec point) { return dot(point, ahead_of(facing)); });
        const Pose pose{middle, 1.0 * facing};
        const double length = dot(far - near, ahead_of(facing));
        skews.emplace_back(by.width                                   ? by.angle_to(pose)
                           : river.width && length < 3 * *river.width ? length - river.angle_to(pose)
                                                                      : length,
                           facing);
    }
    return ahead_of(std::ranges::min(skews).second);
}

Crossing measure_crossing(const Region& river, const Region& by, const std::vector<Vec>& shared) {
    Crossing crossing{.across = way_across(river, by, shared)};
    const Vec aside{-crossing.across.y, crossing.across.x};
    const auto [left, right] = std::ranges::minmax(shared, {}, [&](Vec point) { return dot(point, aside); });
    crossing.width = by.width.value_or(dot(right - left, aside));
    crossing.road = by.width ? std::optional(crossing.across) : std::nullopt;
    const int steps = by.width ? 1 : std::max(1, static_cast<int>(crossing.width / stream_step));
    std::vector<Bounds> strips(steps); // In the crossing's own frame.
    for (const Vec point : shared) {
        const int step = static_cast<int>(dot(point - left, aside) / std::max(noise, crossing.width) * steps);
        strips[std::min(step, steps - 1)].add(Vec{dot(point, aside), dot(point, crossing.across)});
    }
    for (const Bounds& strip : strips) {
        if (!strip.empty()) {
            crossing.midstream.push_back(aside * strip.centre().x + crossing.across * strip.centre().y);
            crossing.length = std::max(crossing.length, strip.size().depth);
        }
    }
    return crossing;
}

std::vector<Crossing> find_crossings(const Ruleset& ruleset, const std::vector<Terrain>& terrain) {
    std::vector<Crossing> crossings;
    for (std::size_t river = 0; river < terrain.size(); ++river) {
        const TerrainType* water = ruleset.terrain.find(terrain[river].type);
        for (std::size_t by = 0; water && water->needs_crossing && by < terrain.size(); ++by) {
            const TerrainType* type = ruleset.terrain.find(terrain[by].type);
            const std::vector<Vec> shared = type && type->is_crossing
                                                ? points_in_both(terrain[river].region, terrain[by].region)
                                                : std::vector<Vec>();
            if (!shared.empty()) {
                Crossing& crossing =
                    crossings.emplace_back(measure_crossing(terrain[river].region, terrain[by].region, shared));
                crossing.river = river;
                crossing.by = by;
            }
        }
    }
    return crossings;
}

} // namespace

Lane Crossing::lane_for(double body_width, Vec from, Vec to) const {
    const std::ptrdiff_t last = std::ssize(midstream) - 1;
    const double step = width / static_cast<double>(midstream.size());
    const auto half = std::min(last / 2, static_cast<std::ptrdiff_t>(std::ceil(body_width / 2 / step)));
    if (width < body_width + 3 * step) {
        return {(midstream.front() + midstream.back()) * 0.5, across, (width - body_width) / 2};
    }
    const auto best = std::ranges::min_element(midstream.begin() + half, midstream.end() - half, {},
                                               [&](Vec point) { return 2 * norm(point - from) + norm(to - point); });
    const auto room = static_cast<double>(std::min(best - midstream.begin(), midstream.end() - 1 - best));
    const Vec chord = *(best + half) - *(best - half);
    return {*best, road || half == 0 ? across : Vec{-chord.y, chord.x} * (1 / norm(chord)),
            (room + 0.5) * step - body_width / 2};
}

const std::vector<Crossing>& crossings_of(const Ruleset& ruleset, const Battle& battle) {
    thread_local std::uint64_t rules = 0;
    thread_local Shared<std::vector<Terrain>> terrain;
    thread_local std::vector<Crossing> crossings;
    if (rules != ruleset.serial.number() || terrain != battle.terrain) {
        rules = ruleset.serial.number();
        crossings = find_crossings(ruleset, *battle.terrain);
    }
    terrain = battle.terrain;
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

} // namespace sandtable::play
