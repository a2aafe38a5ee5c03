#include "halting_places.hpp"

#include "crossings.hpp"
#include "pace.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

bool limits_halting(const Ruleset& ruleset) {
    return std::ranges::any_of(ruleset.terrain, [](const TerrainType& type) { return type.may_halt.constant() != 1; });
}

/// Whether some straight move that costs no more than `left` takes a piece from this ground to where it may halt.
bool can_get_clear(const PieceScope& scope, const Ground& ground, double left) {
    constexpr int ways = 24;
    const double length = std::min(left, norm(scope.world()->battle.table_bounds().high));
    for (int way = 0; way < ways && length >= noise; ++way) {
        const Motion motion{ahead_of(ground.facing + 360.0 * way / ways) * length};
        Journey journey = journey_of(scope, ground, {motion}, MoveKind::Straight);
        Route route;
        if (scope.unit()) {
            set_pace(journey, route);
        }
        const double paid_for = Going(journey, route).share_for(left);
        std::ranges::sort(route.limits, {}, &Limit::share);
        Spans barred;
        std::ranges::transform(barred_ends(journey), std::back_inserter(barred), &BarredEnd::span);
        if (total_of(without({{0, std::min(paid_for, route.free_share())}}, merged(std::move(barred)))) > 0) {
            return true;
        }
    }
    return false;
}

/// A piece that is too far in to get clear in this move, through no fault of this leg, may still move.
bool is_stranded(const Journey& journey, const BarredEnd& end, double left, double cost) {
    const Motion& motion = journey.sweep.motion;
    const Footprint there = journey.ground.footprint->moved(motion);
    const Ground ground{&there, journey.ground.body.moved(motion), journey.ground.facing + motion.degrees};
    return !can_get_clear(journey.scope, ground, left) &&
           (end.span.from > 0 || can_get_clear(journey.scope, journey.ground, left + cost));
}

} // namespace

std::vector<BarredEnd> barred_ends(const Journey& journey) {
    std::vector<BarredEnd> all;
    const Bounds swept = journey.sweep.bounds_of(journey.ground.footprint->hull());
    for (const Terrain& terrain : *journey.world.battle.terrain) {
        const TerrainType* type =
            terrain.region.bounds().meets(swept) ? journey.world.ruleset.terrain.find(terrain.type) : nullptr;
        const bool passable = !type || type->passable.holds(journey.scope);
        if (!type || (passable && type->may_halt.holds(journey.scope))) {
            continue;
        }
        const Message brief = passable ? messages::no_halting(terrain_name(terrain, *type))
                                       : messages::stopped_by(terrain_name(terrain, *type));
        for (const Span span : spans_in(journey, terrain)) {
            all.push_back({span, &terrain, type, passable, brief});
        }
    }
    return all;
}

void keep_from_halting(const Journey& journey, double left, Route& route) {
    const bool passes_over = passes_over_terrain(journey.scope);
    if (journey.distance == 0 || (!passes_over && !limits_halting(journey.world.ruleset))) {
        return;
    }
    for (const BarredEnd& end : barred_ends(journey)) {
        if (!end.passable && !passes_over) {
            continue;
        }
        route.end_matters = true;
        route.no_halting.push_back(end.span);
        if (end.span.to < 1 || !end.passable) { // Coming down on impassable ground is refused as entering it.
            continue;
        }
        Limit limit{journey.before(end.span.from), end.brief};
        if (journey.sweep.spread == 0 && within(0, left) && is_stranded(journey, end, left, route.cost)) {
            limit.refusal = {messages::could_not_get_clear(journey.piece, terrain_name(*end.terrain, *end.type)),
                             end.type->citation_of("may_halt")};
        }
        if (end.span.from > 0 || limit.refusal) {
            route.limits.push_back(std::move(limit));
        }
    }
    route.no_halting = merged(std::move(route.no_halting));
}

const Terrain* forbidden_halt(const PieceScope& piece, const Ground& ground) {
    if (!limits_halting(piece.ruleset())) {
        return nullptr;
    }
    const std::vector<BarredEnd> ends = barred_ends(journey_of(piece, ground, {}, MoveKind::Placed));
    const auto found =
        std::ranges::find_if(ends, [&](const BarredEnd& end) { return !end.type->may_halt.holds(piece); });
    return found == ends.end() ? nullptr : found->terrain;
}

void note_forbidden_halt(const PieceScope& scope, std::vector<Finding>& findings) {
    const Piece* piece = scope.world()->battle.piece_at(*scope.subject());
    if (!piece || !limits_halting(scope.ruleset()) || (!scope.unit() && !piece->at)) {
        return;
    }
    const std::optional<Ground> ground = scope.ground();
    if (const Terrain* terrain = ground ? forbidden_halt(scope, *ground) : nullptr) {
        const TerrainType& type = *scope.ruleset().terrain.find(terrain->type);
        findings.push_back(finding_on(*piece, code::may_not_halt,
                                      messages::must_move_on(*piece, terrain_name(*terrain, type)),
                                      type.citation_of("may_halt"), Severity::Error));
    }
}

} // namespace sandtable::rules
