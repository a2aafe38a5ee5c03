// Stopping short of an enemy.
#include "going.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"

namespace sandtable::rules {
namespace {

/// Whether going on the same way would run the piece into the enemy. One that it merely passes does not halt it.
bool lies_in_the_way(const Journey& journey, const Footprint& enemy, double halt) {
    const Motion& motion = journey.sweep.motion;
    const Box& hull = journey.ground.footprint->hull();
    const Vec shift = motion(hull.centre) - hull.centre;
    if (norm(shift) < noise) {
        return false;
    }
    // An enemy at a slant is near some way before it would be touched.
    const Vec beyond = shift * (4 * halt / norm(shift));
    return !journey.sweep.over(hull, enemy.hull(), noise).empty() ||
           !Sweep{{beyond}}.over(hull.moved(motion), enemy.hull(), noise).empty();
}

/// A character who goes into base contact with a friendly unit comes no nearer the enemy than his troops are.
bool goes_to_a_friendly_unit(const Journey& journey) {
    if (journey.scope.subject()->holder != Holder::Character) {
        return false;
    }
    const World& world = journey.world;
    const double slack = tolerance_of(world.ruleset, world.battle).length;
    const Footprint there = journey.ground.footprint->moved(journey.sweep.motion);
    return std::ranges::any_of(world.near(there.bounds().grown(slack + noise), Holder::Unit), [&](Subject unit) {
        const auto line = shortest_line(there, *world.ground(unit)->footprint);
        return world.battle.side_of(unit) == journey.piece.side && line && within(line->length(), slack);
    });
}

} // namespace

std::optional<double> share_until(double limit, double travel, const std::function<double(double)>& distance_at) {
    constexpr double least_step = 1;
    constexpr int halvings = 16;
    limit = std::min(limit, distance_at(0));
    const auto too_near = [&](double distance) { return distance < limit - noise / 4; };
    Span span{0, 0};
    for (double distance = distance_at(0); !too_near(distance); distance = distance_at(span.to)) {
        if (span.to >= 1) {
            return std::nullopt;
        }
        span = {span.to, std::min(1.0, span.to + std::max(distance - limit, least_step) / travel)};
    }
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (span.from + span.to) / 2;
        (distance_at(middle) < limit - noise / 8 ? span.to : span.from) = middle;
    }
    return span.from;
}

void halt_before_enemies(const Journey& journey, Route& route) {
    const World& world = journey.world;
    const auto& rule = world.ruleset.movement.halt;
    const double halt = rule && world.battle.stage && journey.distance > 0 ? rule->distance(journey.scope) : 0;
    if (halt <= 0 || goes_to_a_friendly_unit(journey)) {
        return;
    }
    const Footprint& own = *journey.ground.footprint;
    for (const Holder holder : {Holder::Unit, Holder::Character}) {
        for (const Subject other : world.near(journey.sweep.bounds_of(own.hull()).grown(halt), holder)) {
            const Piece& enemy = *world.battle.piece_at(other);
            const Footprint& theirs = *world.ground(other)->footprint;
            const bool joined = holder == Holder::Character && !enemy.at;
            if (enemy.side == journey.piece.side || joined || !lies_in_the_way(journey, theirs, halt)) {
                continue;
            }
            if (passes_through(journey.scope, other)) {
                route.end_matters = true;
                if (within(halt, shortest_line(own.moved(journey.sweep.motion), theirs)->length())) {
                    continue;
                }
            }
            // Only the end is known of a move that is placed.
            const auto share = share_until(halt, journey.distance, [&](double part) {
                const bool unknown = journey.kind == MoveKind::Placed && part < 1;
                return shortest_line(own.moved(journey.sweep.motion.part(unknown ? 0 : part)), theirs)->length();
            });
            if (share) {
                route.limits.push_back({*share, messages::halted_by(Stated{halt}, enemy),
                                        Refusal{messages::halts(journey.piece, Stated{halt}, enemy), rule->citation}});
            }
        }
    }
}

void halt_level_with_charger(const Journey& journey, const Unit& unit, Route& route) {
    const World& world = journey.world;
    const Motion& motion = journey.sweep.motion;
    if (!world.battle.stage || unit.this_turn.charges.empty() || norm(motion.shift) < noise) {
        return;
    }
    const auto index = world.battle.unit_index(unit.this_turn.charges);
    if (!index || world.battle.units[*index]->this_turn.charges != unit.id || !world.layout().units[*index].at) {
        return;
    }
    const Unit& charger = *world.battle.units[*index];
    const Box& own = journey.ground.footprint->hull();
    const Box& theirs = world.layout().units[*index].footprint.hull();
    const Vec way = motion.shift * (1 / norm(motion.shift));
    const double level = run_to_draw_level(own, way, theirs);
    const double far_side = dot(theirs.centre - own.centre, way) + theirs.extent_along(way) + own.extent_along(way);
    const bool meets_it = !Sweep{{way * far_side}}.over(own, theirs, 0).empty();
    if (far_side > 0 && !meets_it && !within(norm(motion.shift), level)) {
        route.limits.push_back({level / norm(motion.shift), messages::level_with(charger),
                                Refusal{messages::passes_charger(unit, charger), Citation{Origin::Ruling}}});
    }
}

} // namespace sandtable::rules
