#include "charge_path.hpp"
#include "forced_path.hpp"
#include "going.hpp"
#include "room.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/doubt.hpp"

namespace sandtable::rules {
namespace {

const Unit* unit_in(const World& world, Subject piece) {
    return piece.holder == Holder::Unit ? &*world.battle.units[piece.index] : nullptr;
}

double spent_by(const World& world, Subject piece) {
    const Unit* unit = unit_in(world, piece);
    return unit ? unit->this_turn.spent() : world.battle.characters[piece.index]->move_spent;
}

std::optional<double> allowance_in(const World& world, const PieceScope& scope) {
    const Unit* unit = unit_in(world, *scope.subject());
    const std::optional<double> whole = whole_move(scope);
    return whole && unit ? *whole * unit->this_turn.move_left : whole;
}

Refusal overspending(const Journey& journey, const Route& route, double total, double allowed) {
    const Ruleset& ruleset = journey.world.ruleset;
    const Unit* unit = unit_in(journey.world, *journey.scope.subject());
    if (!unit) {
        return {messages::character_past_allowance(journey.piece, Measured{total, allowed}, Stated{allowed}),
                ruleset.movement.characters->citation};
    }
    if (allowed == 0) {
        return {messages::no_allowance(*unit), ruleset.movement.citation};
    }
    std::vector<std::string> slowing;
    for (const TerrainType& type : ruleset.terrain) {
        if (has(route.slowed_by, type.id) || (unit->this_turn.going > 0 && has(unit->this_turn.crossed, type.id) &&
                                              type.cost.value(journey.scope).number > 1)) {
            slowing.push_back(type.name);
        }
    }
    return {slowing.empty()
                ? messages::past_allowance(*unit, Measured{total, allowed}, Stated{allowed})
                : messages::past_allowance_in(*unit, Measured{total, allowed}, list_of(slowing), Stated{allowed}),
            ruleset.movement.citation};
}

/// A ruleset may make the allowance depend on what is crossed, so it is worked out again at each new kind of ground.
void keep_to_allowance(const Journey& journey, const Going& going, Route& route) {
    const World& world = journey.world;
    const double spent = spent_by(world, *journey.scope.subject());
    std::optional<double> allowed = allowance_in(world, journey.scope);
    const auto share_allowed = [&] {
        return allowed && !within(spent + route.cost, *allowed) ? going.share_for(*allowed - spent) : 1;
    };
    double stop = share_allowed();
    Occasion occasion = journey.scope.occasion();
    for (std::size_t i = 0; i < route.crossed.size(); ++i) {
        occasion.crossing.push_back(route.crossed[i]);
        if (world.ruleset.reads(Variable::BadGoing) || world.ruleset.reads(QueryOf{Query::Crossed, route.crossed[i]})) {
            allowed = allowance_in(world, journey.scope.on_occasion(occasion));
            stop = std::min(stop, std::max(share_allowed(), journey.before(going.entries()[i])));
        }
    }
    if (allowed && (*allowed == 0 || !within(spent + route.cost, *allowed))) {
        route.limits.push_back(
            {stop, messages::allowance_spent(), overspending(journey, route, spent + route.cost, *allowed)});
        if (const double error = doubt_over(*allowed, journey.piece.trail.error);
            *allowed > 0 && spent + route.cost - *allowed <= error) {
            route.limits.back().doubt =
                messages::move_in_doubt(journey.piece, Measured{spent + route.cost}, Measured{error}, Stated{*allowed});
        }
    } else if (stop < 1 && journey.sweep.spread > 0) {
        route.limits.push_back({stop, messages::allowance_spent()});
    }
}

void keep_to_gun_state(const Journey& journey, const Unit& unit, const GunState& gun, Route& route) {
    const Motion& motion = journey.sweep.motion;
    const Tolerance tolerance = tolerance_of(journey.world.ruleset, journey.world.battle);
    if (gun.ahead_only && motion.degrees == 0 && norm(motion.shift) >= noise) {
        const double aside =
            std::abs(dot(motion.shift, right_of(journey.ground.facing))) + journey.sweep.spread * journey.distance;
        if (!within(aside, tolerance.length) ||
            !within(std::abs(turn_between(journey.ground.facing, facing_of(motion.shift))), tolerance.angle)) {
            const Message why = messages::ahead_only(unit, gun.name);
            route.limits.push_back({0, why, Refusal{why, gun.origins.cite("ahead_only", gun.citation)}});
        }
    }
    const Vec middle = journey.ground.body.centre;
    if (auto objection = creep_objection(journey.world.ruleset, unit, middle, motion(middle))) {
        Span edge;
        for (int halving = 0; halving < 20; ++halving) {
            const double share = (edge.from + edge.to) / 2;
            (creep_objection(journey.world.ruleset, unit, middle, motion.part(share)(middle)) ? edge.to : edge.from) =
                share;
        }
        route.limits.push_back({journey.sweep.spread > 0 ? 0 : journey.before(edge.from), messages::keeps_its_post(),
                                std::move(objection)});
    }
}

} // namespace

std::optional<Refusal> creep_objection(const Ruleset& ruleset, const Unit& unit, Vec from, Vec to) {
    const GunState* gun = gun_state_of(ruleset, unit);
    if (!gun || !gun->stays_within) {
        return std::nullopt;
    }
    const Vec post = unit.emplaced.value_or(from);
    const double limit =
        *gun->stays_within * unit.gun_base.value_or(ruleset.types.find(unit.type)->guns->gun_base).depth;
    if (within(norm(to - post), std::max(limit, norm(from - post)))) {
        return std::nullopt;
    }
    return Refusal{messages::battery_creeps(unit, gun->name, Measured{norm(to - post), limit}, Stated{limit}),
                   gun->origins.cite("stays_within", gun->citation)};
}

Route route_of(const World& world, const PieceScope& scope, const Sweep& sweep, MoveKind kind, const Ids& together) {
    const Unit* unit = unit_in(world, *scope.subject());
    Journey journey{world, scope, *world.battle.piece_at(*scope.subject()), *scope.ground(), sweep, kind};
    if (!unit) { // A character turns for nothing, and takes the straight way.
        journey.sweep.motion = {sweep.motion(journey.ground.body.centre) - journey.ground.body.centre};
    }
    journey.distance = furthest_travel(*journey.ground.footprint, journey.sweep.motion) * std::hypot(1, sweep.spread);
    Route route{journey.distance};
    const Going going(journey, route);
    meet_units(journey, together, route);
    if (kind == MoveKind::Compulsory) {
        return route;
    }
    if (unit && unit->this_turn.move_left <= 0) {
        route.limits.push_back(
            {0, messages::allowance_spent(), Refusal{messages::no_move_left(*unit), Citation{Origin::Ruling}}});
    } else if (unit || journey.distance >= noise) {
        keep_to_allowance(journey, going, route);
    }
    halt_before_enemies(journey, route);
    if (unit) {
        halt_level_with_charger(journey, *unit, route);
    }
    if (const GunState* gun = unit ? gun_state_of(world.ruleset, *unit) : nullptr) {
        keep_to_gun_state(journey, *unit, *gun, route);
    }
    std::ranges::stable_sort(route.limits, {}, &Limit::share);
    return route;
}

Routes::Routes(const Ruleset& ruleset, const Battle& battle, const Report& report)
    : world_(std::make_unique<World>(ruleset, battle, report)) {}

Routes::~Routes() = default;

Route Routes::of(Subject piece, const Sweep& sweep, MoveKind kind, const Ids& together) const {
    return route_of(*world_, world_->scope(piece), sweep, kind, together);
}

std::optional<double> Routes::allowance(Subject piece) const {
    return allowance_in(*world_, world_->scope(piece));
}

double Routes::spent(Subject piece) const {
    return spent_by(*world_, piece);
}

Stop Routes::furthest(const std::vector<Mover>& movers, double wanted, bool keeps_gap) const {
    Ids together(movers.size());
    std::ranges::transform(movers, together.begin(), &Mover::id);
    Stop stop{wanted};
    TakenPlaces taken;
    for (const Mover& mover : movers) {
        const Subject piece = *world_->battle.subject(mover.id);
        const Route route = of(piece, {{mover.way * wanted}}, MoveKind::Straight, together);
        if (!route.limits.empty() && wanted * route.free_share() < stop.length) {
            stop = {wanted * route.free_share(), route.limits.front().brief};
        }
        const Lane lane{piece, world_->ground(piece)->footprint->hull(), mover.way, wanted};
        if (const double room = room_on_table(*world_, lane); room < stop.length) {
            stop = {room, messages::at_table_edge()};
        }
        taken.add(*world_, lane, together, keeps_gap);
    }
    return taken.last_free(stop);
}

std::optional<ChargePath> Routes::charge(Subject unit, Subject target, double most_wheel, double allowance) const {
    return charge_path(*world_, unit, target, most_wheel, allowance);
}

ForcedPath Routes::forced(Subject unit, const OwedMove& owed, double wanted, double veer) const {
    return forced_path(*world_, unit, owed, wanted, veer);
}

double furthest_travel(const Footprint& footprint, const Motion& motion) {
    if (motion.degrees == 0) {
        return footprint.empty() ? 0 : norm(motion.shift);
    }
    double furthest = 0;
    for (const Box& part : footprint.parts()) {
        for (const Vec corner : part.corners()) {
            furthest = std::max(furthest, motion.travel(corner));
        }
    }
    return furthest;
}

} // namespace sandtable::rules
