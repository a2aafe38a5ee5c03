#include "holding.hpp"

namespace sandtable::rules {
namespace {

/// To a strip's centre line, or to an area's outline.
double distance_to_points(const Footprint& ground, const Region& region) {
    double least = unbounded;
    const Vec* last = region.width ? &region.points.front() : &region.points.back();
    for (const Vec& point : region.points) {
        least = std::min(least, distance_to(ground, Segment{*last, point}));
        last = &point;
    }
    return least;
}

bool is_in_region(const Ground& ground, Place::Kind kind, const Region& region, const Tolerance& tolerance) {
    if (kind == Place::Kind::Area) {
        return region.contains(ground.body.centre);
    }
    return within(distance_to_points(*ground.footprint, region),
                  kind == Place::Kind::Edge ? tolerance.length : *region.width / 2);
}

/// Notes that a unit's strength is being worked out, which must not ask who holds a place in its turn.
class Weighing {
public:
    Weighing() {
        if (std::exchange(under_way(), true)) {
            throw expr::Error("holding.strength cannot depend on who holds a place");
        }
    }
    ~Weighing() { under_way() = false; }
    Weighing(const Weighing&) = delete;
    Weighing& operator=(const Weighing&) = delete;

private:
    static bool& under_way() {
        thread_local bool flag = false;
        return flag;
    }
};

double holding_strength(const World& world, Subject subject) {
    const Unit& unit = *world.battle.units[subject.index];
    if (const auto& strength = world.ruleset.holding.strength) {
        const Weighing weighing;
        return (*strength)(world.scope(subject));
    }
    return is_routing(world.ruleset, unit) ? 0 : static_cast<double>(bases_of(world.ruleset, unit));
}

/// Empty if nobody has more strength there than every other side. A hidden unit counts for nothing, so that everyone
/// can be told the same.
std::string holder_of(const World& world, Place::Kind kind, const Region& region) {
    constexpr double least_lead = 1e-9;
    const Tolerance tolerance = tolerance_of(world.ruleset, world.battle);
    std::map<std::string, double> strengths;
    for (const Subject unit : world.near(region.bounds().grown(tolerance.length + noise), Holder::Unit)) {
        const Piece& piece = *world.battle.piece_at(unit);
        if (!piece.hidden && !piece.trail.left_table && !world.gone.contains(unit) &&
            is_in_region(*world.ground(unit), kind, region, tolerance)) {
            strengths[piece.side] += holding_strength(world, unit);
        }
    }
    std::string holder;
    double most = 0;
    for (const auto& [side, strength] : strengths) {
        if (strength > most - least_lead) {
            holder = strength > most + least_lead ? side : std::string();
            most = std::max(most, strength);
        }
    }
    return holder;
}

} // namespace

double distance_to(const Footprint& ground, const Segment& line) {
    double least = unbounded;
    for (const Box& part : ground.parts()) {
        if (line.length() > noise && touches(line, part)) {
            return 0;
        }
        for (const Vec end : {line.from, line.to}) {
            least = std::min(least, norm(part.nearest(end) - end));
        }
        for (const Vec corner : part.corners()) {
            least = std::min(least, line.length() > noise ? norm(line.nearest(corner) - corner) : unbounded);
        }
    }
    return least;
}

double distance_to(const Footprint& ground, const Place& place) {
    double least = unbounded;
    for (const Region& region : place.regions) {
        const bool is_area = place.kind == Place::Kind::Area;
        if (is_area &&
            std::ranges::any_of(ground.parts(), [&](const Box& part) { return region.contains(part.centre); })) {
            return 0;
        }
        least = std::min(least, distance_to_points(ground, region) - (is_area ? region.width.value_or(0) / 2 : 0));
    }
    return std::max(0.0, least);
}

bool is_inside(const Ground& ground, const Place& place, const Tolerance& tolerance) {
    return std::ranges::any_of(
        place.regions, [&](const Region& region) { return is_in_region(ground, place.kind, region, tolerance); });
}

bool is_wholly_inside(const Ground& ground, const Place& place) {
    const auto is_covered = [&](Vec corner) {
        return std::ranges::any_of(place.regions, [&](const Region& region) { return region.contains(corner); });
    };
    return std::ranges::all_of(
        ground.stands, [&](const Stand& stand) { return std::ranges::all_of(stand.box().corners(), is_covered); });
}

int regions_held(const World& world, const Place& place, std::string_view side) {
    return static_cast<int>(std::ranges::count_if(place.regions, [&](const Region& region) {
        return !side.empty() && holder_of(world, place.kind, region) == side;
    }));
}

Ids objective_holders(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    Ids holders(battle.scenario.objectives.size());
    const World world(ruleset, battle, report);
    std::ranges::transform(battle.scenario.objectives, holders.begin(), [&](const Objective& each) {
        try {
            return holder_of(world, Place::Kind::Objective, {{each.at, each.at}, 2 * reach_of(ruleset, each)});
        } catch (const expr::Error&) {
            return std::string(); // Ending the turn is refused, with the reason.
        }
    });
    return holders;
}

} // namespace sandtable::rules
