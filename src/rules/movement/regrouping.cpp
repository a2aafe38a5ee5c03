#include "regrouping.hpp"

#include "crossings.hpp"
#include "halting_places.hpp"
#include "movement.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

/// The way of one of a unit's bases from a point to its new place.
Route walk_of(const PieceScope& scope, const Arrangement& now, const Stand& stand, Vec from, MoveKind kind) {
    const Motion walk{stand.box().centre - from};
    const Box start = stand.box().moved({-walk.shift});
    const Footprint base({&start, 1}, {});
    const Journey journey = journey_of(scope, {&base, now.body(), now.at->facing}, {walk}, kind);
    Route route;
    const Going going(journey, route);
    return route;
}

} // namespace

Route regrouping_route(Step& step, const Unit& unit, const Arrangement& was, const Arrangement& now) {
    Route all;
    if (!step.battle.stage || !was.at || step.battle.terrain->empty()) {
        return all;
    }
    const PieceScope scope = step.scope(unit);
    if (const Terrain* terrain = forbidden_halt(scope, {&now.footprint, now.body(), now.at->facing});
        terrain && !forbidden_halt(scope, {&was.footprint, was.body(), was.at->facing})) {
        const TerrainType& type = *step.ruleset.terrain.find(terrain->type);
        step.forbid(messages::impassable(unit, terrain_name(*terrain, type)), type.citation_of("may_halt"));
    }
    for (std::size_t i = 0; i < now.stands.size(); ++i) {
        const Stand& stand = now.stands[i];
        const Vec nearest =
            std::ranges::min(was.stands, {},
                             [&](const Stand& each) { return norm(each.box().centre - stand.box().centre); })
                .box()
                .centre;
        if (within(norm(nearest - stand.box().centre), 0)) {
            continue;
        }
        // A base can go round an obstacle by way of its own unit's ground, so only the last stretch can be barred.
        const Route last = walk_of(scope, now, stand, nearest, MoveKind::Straight);
        const Vec from = i < was.stands.size() ? was.stands[i].box().centre : nearest;
        const Route whole = walk_of(scope, now, stand, from, MoveKind::Compulsory);
        add_new_ids(all.crossed, whole.crossed);
        add_new_ids(all.waded, whole.waded);
        if (all.limits.empty()) {
            all.limits = last.limits;
        }
    }
    for (const Limit& limit : all.limits) {
        step.forbid(limit.refusal->message, limit.refusal->citation);
    }
    return all;
}

} // namespace sandtable::rules
