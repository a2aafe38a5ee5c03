#include "going.hpp"

#include "crossings.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/rules/apply.hpp"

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

/// A piece that starts inside may leave, and one that is placed may have gone round.
void stop_at(const Journey& journey, const Terrain& terrain, const TerrainType& type, const Spans& spans,
             Route& route) {
    const auto entered = std::ranges::find_if(
        spans, [&](Span span) { return span.from > 0 && (journey.kind != MoveKind::Placed || span.to == 1); });
    if (entered != spans.end() && journey.kind != MoveKind::Compulsory && !type.passable.holds(journey.scope)) {
        const std::string& name = terrain_name(terrain, type);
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
    const bool passes_over = passes_over_terrain(journey.scope);
    for (const Terrain& terrain : *journey.world.battle.terrain) {
        Spans spans = spans_in(journey, terrain);
        if (passes_over) {
            std::erase_if(spans, [](Span span) { return span.to < 1; });
        }
        if (spans.empty()) {
            continue;
        }
        const TerrainType* type = journey.world.ruleset.terrain.find(terrain.type);
        if (type->needs_crossing && spans.back().from > 0) {
            add_once(route.waded, type->id);
        }
        stop_at(journey, terrain, *type, spans, route);
        auto same = std::ranges::find(passages, type, &Passage::type);
        if (same == passages.end()) {
            const expr::Value factor = type->cost.value(journey.scope);
            same = passages.insert(same, {type, {}, factor.known && !passes_over ? std::max(1.0, factor.number) : 1});
        }
        add_to(same->spans, spans);
    }
    for (Passage& passage : passages) {
        passage.spans = merged(std::move(passage.spans));
    }
    return passages;
}

} // namespace

Journey journey_of(const PieceScope& scope, const Ground& ground, const Sweep& sweep, MoveKind kind) {
    const World& world = *scope.world();
    return {world,
            scope,
            *world.battle.piece_at(*scope.subject()),
            ground,
            sweep,
            kind,
            furthest_travel(*ground.footprint, sweep.motion) * std::hypot(1, sweep.spread)};
}

bool passes_over_terrain(const PieceScope& mover) {
    const auto& paths = mover.ruleset().movement.paths;
    return paths && paths->over_terrain.holds(mover);
}

Going::Going(const Journey& journey, Route& route) : arrears_(journey.arrears) {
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
    if (journey.free_share > 0) {
        counted.push_back({0, journey.free_share});
    }
    route.cost = route.counted = journey.distance * (1 - journey.free_share) + journey.arrears;
    for (const Passage& passage : passages) {
        for (const Span span : without(passage.spans, counted)) {
            const double factor = passage.factor / journey.pace;
            stretches_.push_back({span, journey.distance * factor});
            route.cost += (span.to - span.from) * journey.distance * (factor - 1);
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
    cost -= arrears_;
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
