#include "crossings.hpp"

namespace sandtable::rules {
namespace {

using Regions = std::vector<const Region*>;

/// How far before and beyond a move the banks of a river are looked for.
constexpr double widest_river = 300;

/// Half the width of the box that stands for a point. A sweep takes two noises off, and must be left with something.
constexpr double speck_size = 3 * noise;

/// The gaps of open order do not count as clear.
Spans spans_over(const Footprint& footprint, const Sweep& sweep, const Region& region) {
    constexpr std::size_t few_parts = 4;
    const std::vector<Box>& parts = footprint.parts();
    if (!sweep.bounds_of(footprint.hull()).meets(region.bounds())) {
        return {};
    }
    Spans spans = sweep.over(footprint.hull(), region);
    if (spans.empty() || parts.size() == 1) {
        return spans;
    }
    if (parts.size() > few_parts) {
        return std::ranges::any_of(parts, [&](const Box& part) { return !sweep.over(part, region).empty(); }) ? spans
                                                                                                              : Spans();
    }
    spans.clear();
    for (const Box& part : parts) {
        std::ranges::copy(sweep.over(part, region), std::back_inserter(spans));
    }
    return merged(std::move(spans));
}

/// When a point is on any of the regions, or within `margin` of one.
Spans spans_of_point(Vec point, const Motion& motion, const Regions& regions, double margin = 0) {
    const Box speck = Box{point}.grown(speck_size + margin);
    Spans spans;
    for (const Region* region : regions) {
        std::ranges::copy(Sweep{motion}.over(speck, *region), std::back_inserter(spans));
    }
    return merged(std::move(spans));
}

/// The motion itself, or the two edges of a fan.
std::vector<Motion> edges_of(const Sweep& sweep) {
    const Vec shift = sweep.motion.shift;
    const Vec aside = Vec{-shift.y, shift.x} * sweep.spread;
    return sweep.spread == 0 ? std::vector{sweep.motion} : std::vector<Motion>{{shift + aside}, {shift - aside}};
}

/// A piece going over one river, by the fords, bridges and the like that are near.
class RiverCrossing {
public:
    RiverCrossing(const Journey& journey, const Region& river)
        : journey_(journey), river_{&river},
          whole_front_(journey.world.battle.stage && journey.scope.subject()->holder == Holder::Unit) {
        const Bounds near = journey.sweep.bounds_of(journey.ground.footprint->hull()).grown(widest_river);
        for (const Terrain& terrain : *journey.world.battle.terrain) {
            const TerrainType* type = journey.world.ruleset.terrain.find(terrain.type);
            if (type && type->is_crossing && terrain.region.bounds().meets(near)) {
                crossings_.push_back(&terrain.region);
            }
        }
    }

    /// The part of its spans over the river in which it is in the water.
    [[nodiscard]] Spans in_water(const Spans& over) const {
        if (crossings_.empty()) {
            return over;
        }
        Spans wet;
        for (const Motion& motion : edges_of(journey_.sweep)) {
            for (const Vec point : points()) {
                std::ranges::copy(wet_spans(point, motion), std::back_inserter(wet));
            }
        }
        const Spans dry = without({Span()}, merged(std::move(wet)));
        Spans spans;
        for (const Span span : over) {
            if (const Spans within_it = without({span}, dry); !within_it.empty()) {
                spans.push_back({within_it.front().from, within_it.back().to});
            }
        }
        return spans;
    }

private:
    /// Those that must keep to a crossing: all round a unit under the sequence of play, and otherwise down the middle.
    [[nodiscard]] std::vector<Vec> points() const {
        constexpr double spacing = 20;
        constexpr double most_steps = 12;
        const Box& hull = journey_.ground.footprint->hull();
        const double slack = tolerance_of(journey_.world.ruleset, journey_.world.battle).length;
        const double width = whole_front_ ? std::max(0.0, hull.half_width - slack) : 0;
        const double depth = hull.half_depth - speck_size;
        const int files = static_cast<int>(std::min(most_steps, std::ceil(2 * width / spacing)));
        const int ranks = static_cast<int>(std::clamp(std::ceil(2 * depth / spacing), 1.0, most_steps));
        std::vector<Vec> all;
        for (int rank = 0; rank <= ranks; ++rank) {
            for (int file = 0; file <= files; ++file) {
                if (rank == 0 || rank == ranks || file == 0 || file == files) {
                    all.push_back(hull.centre + hull.right * (width * (2.0 * file / std::max(1, files) - 1)) +
                                  hull.back() * (depth * (2.0 * rank / ranks - 1)));
                }
            }
        }
        return all;
    }

    /// A crossing is seldom drawn to the very banks, so it is enough that it covers half of a straight way from one to
    /// the other. That is no licence to step off its side.
    [[nodiscard]] Spans wet_spans(Vec point, const Motion& motion) const {
        const double length = norm(motion.shift);
        const Vec ahead = ahead_of(journey_.ground.facing);
        const Vec way = length > 0 ? motion.shift * (1 / length) : ahead;
        const Spans over_water = spans_of_point(point, motion, river_);
        Spans unbridged =
            over_water.empty() ? over_water : without(over_water, spans_of_point(point, motion, crossings_, noise));
        if (unbridged.empty() || motion.degrees != 0 ||
            (whole_front_ && std::abs(dot(way, ahead)) < std::abs(cross(way, ahead)))) {
            return unbridged;
        }
        const double whole = length + 2 * widest_river;
        const Vec start = point - way * widest_river;
        const Spans bridged = spans_of_point(start, {way * whole}, crossings_, noise);
        Spans wet;
        for (const Span water : spans_of_point(start, {way * whole}, river_)) {
            const Spans open = without({water}, bridged);
            if (water.from > 0 && water.to < 1 && total_of(open) <= (water.to - water.from) / 2) {
                continue;
            }
            for (const Span span : open) {
                const double from = span.from * whole - widest_river;
                const double to = span.to * whole - widest_river;
                if (from < length && to > 0) {
                    wet.push_back(length > 0 ? Span{std::max(0.0, from / length), std::min(1.0, to / length)} : Span());
                }
            }
        }
        return wet;
    }

    const Journey& journey_;
    Regions river_;
    Regions crossings_;
    bool whole_front_;
};

} // namespace

Spans spans_in(const Journey& journey, const Terrain& terrain) {
    Spans spans = spans_over(*journey.ground.footprint, journey.sweep, terrain.region);
    const TerrainType* type = spans.empty() ? nullptr : journey.world.ruleset.terrain.find(terrain.type);
    if (!type) {
        return {};
    }
    return type->needs_crossing ? RiverCrossing(journey, terrain.region).in_water(spans) : spans;
}

std::optional<double> share_on(const Journey& journey, const std::string& type) {
    Regions regions;
    for (const Terrain& terrain : *journey.world.battle.terrain) {
        if (terrain.type == type) {
            regions.push_back(&terrain.region);
        }
    }
    std::optional<double> first;
    for (const Motion& motion : edges_of(journey.sweep)) {
        for (const Span off : without({Span()}, spans_of_point(journey.ground.body.front(), motion, regions))) {
            if (journey.kind != MoveKind::Placed || off.to == 1) { // One that is placed may have followed the bends.
                first = std::min(first.value_or(1), off.from);
            }
        }
    }
    return first;
}

} // namespace sandtable::rules
