#include "going.hpp"

#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// One kind of ground, and when the piece is on it.
struct Passage {
    const TerrainType* type = nullptr;
    Spans spans;
    double factor = 1;
};

void add_to(Spans& spans, const Spans& more) {
    spans.insert(spans.end(), more.begin(), more.end());
}

/// From when the piece enters until its last rank is clear: the gaps of open order do not count as clear.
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
        add_to(spans, sweep.over(part, region));
    }
    return merged(std::move(spans));
}

/// Under the sequence of play, a unit can use a crossing only if that is as wide as its front.
bool frontage_fits(const Journey& journey, const Region& crossing) {
    const World& world = journey.world;
    if (!world.battle.stage || journey.scope.subject()->holder != Holder::Unit) {
        return true;
    }
    const Box& body = journey.ground.body;
    const auto across = [&](Vec point) { return dot(point, body.right); };
    const auto [left, right] = std::ranges::minmax(crossing.points, {}, across);
    return within(2 * body.half_width, crossing.width.value_or(across(right) - across(left)) +
                                           tolerance_of(world.ruleset, world.battle).length);
}

/// When the piece is at a ford, bridge or the like. In a fan of moves it must be so at both edges.
Spans spans_at_crossings(const Journey& journey) {
    const auto along = [&](double side) {
        Motion motion = journey.sweep.motion;
        motion.shift = motion.shift + Vec{-motion.shift.y, motion.shift.x} * side;
        Spans spans;
        for (const Terrain& terrain : *journey.world.battle.terrain) {
            const TerrainType* type = journey.world.ruleset.terrain.find(terrain.type);
            if (type && type->is_crossing && frontage_fits(journey, terrain.region)) {
                add_to(spans, spans_over(*journey.ground.footprint, {motion}, terrain.region));
            }
        }
        return merged(std::move(spans));
    };
    const Spans one = along(journey.sweep.spread);
    return journey.sweep.spread == 0 ? one : without(one, without(one, along(-journey.sweep.spread)));
}

/// A piece that starts inside may leave, and one that is placed may have gone round.
void stop_at(const Journey& journey, const Terrain& terrain, const TerrainType& type, const Spans& spans,
             Route& route) {
    const auto entered = std::ranges::find_if(
        spans, [&](Span span) { return span.from > 0 && (journey.kind != MoveKind::Placed || span.to == 1); });
    if (entered != spans.end() && journey.kind != MoveKind::Compulsory && !type.passable.holds(journey.scope)) {
        const std::string& name = terrain.name.empty() ? type.name : terrain.name;
        route.limits.push_back({journey.before(entered->from), messages::stopped_by(name),
                                Refusal{messages::impassable(journey.piece, name), type.citation_of("passable")}});
    }
}

void add_once(Ids& ids, const std::string& id) {
    if (!has(ids, id)) {
        ids.push_back(id);
    }
}

std::vector<Passage> passages_of(const Journey& journey, Route& route) {
    std::vector<Passage> passages;
    std::optional<Spans> at_crossings;
    for (const Terrain& terrain : *journey.world.battle.terrain) {
        Spans spans = spans_over(*journey.ground.footprint, journey.sweep, terrain.region);
        const TerrainType* type = spans.empty() ? nullptr : journey.world.ruleset.terrain.find(terrain.type);
        if (type && type->needs_crossing) {
            if (!at_crossings) {
                at_crossings = spans_at_crossings(journey);
            }
            const double whole = total_of(spans);
            spans = without(spans, *at_crossings);
            // A crossing is seldom drawn to the very banks, so it is enough to be on it for most of the way.
            if (journey.sweep.spread == 0 && total_of(spans) <= whole / 2) {
                continue;
            }
            if (!spans.empty() && spans.back().from > 0) {
                add_once(route.waded, type->id);
            }
        }
        if (!type || spans.empty()) {
            continue;
        }
        stop_at(journey, terrain, *type, spans, route);
        auto same = std::ranges::find(passages, type, &Passage::type);
        if (same == passages.end()) {
            const expr::Value factor = type->cost.value(journey.scope);
            same = passages.insert(same, {type, {}, factor.known ? std::max(1.0, factor.number) : 1});
        }
        add_to(same->spans, spans);
    }
    for (Passage& passage : passages) {
        passage.spans = merged(std::move(passage.spans));
    }
    return passages;
}

} // namespace

Going::Going(const Journey& journey, Route& route) {
    std::vector<Passage> passages = journey.distance > 0 ? passages_of(journey, route) : std::vector<Passage>();
    std::ranges::stable_sort(passages, {}, [](const Passage& passage) { return passage.spans.front().from; });
    for (const Passage& passage : passages) {
        route.crossed.push_back(passage.type->id);
        entries_.push_back(passage.spans.front().from);
    }
    // Where two kinds of ground lie together, the worse counts.
    passages.push_back({nullptr, {Span()}});
    std::ranges::stable_sort(passages, std::greater(), &Passage::factor);
    Spans counted;
    route.cost = journey.distance;
    for (const Passage& passage : passages) {
        for (const Span span : without(passage.spans, counted)) {
            stretches_.push_back({span, journey.distance * passage.factor});
            route.cost += (span.to - span.from) * journey.distance * (passage.factor - 1);
        }
        if (passage.factor > 1) {
            route.slowed_by.push_back(passage.type->id);
        }
        add_to(counted, passage.spans);
        counted = merged(std::move(counted));
    }
    std::ranges::sort(stretches_, {}, [](const Stretch& stretch) { return stretch.span.from; });
}

double Going::share_for(double cost) const {
    for (const auto& [span, rate] : stretches_) {
        const double whole = (span.to - span.from) * rate;
        if (cost < whole) {
            return span.from + (cost > 0 ? cost / rate : 0);
        }
        cost -= whole;
    }
    return 1;
}

} // namespace sandtable::rules
