#include "charge_path.hpp"
#include "crossings.hpp"
#include "going.hpp"
#include "halting_places.hpp"
#include "pace.hpp"
#include "room.hpp"
#include "rules/movement/forced/forced_path.hpp"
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
    if (journey.arrears > 0 || journey.pace < 1) {
        return {(journey.arrears > 0 ? messages::past_allowance_after_pivot : messages::past_allowance_at_pace)(
                    *unit, Measured{total, allowed}, Stated{allowed}),
                ruleset.movement.citation};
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

/// A place on a journey at which the piece first enters a type of terrain, or first leaves one that it has kept to.
struct Border {
    double share = 0;
    std::string type;
    bool leaves = false;
};

bool has_kept_to(const Journey& journey, const std::string& type) {
    const Unit* unit = journey.scope.unit();
    return unit && (unit->this_turn.distance > 0 ? has(unit->this_turn.kept_to, type)
                                                 : journey.world.is_on(type, journey.ground.body.front()));
}

/// In the order of meeting them. Also notes in the route what is kept to all the way.
std::vector<Border> borders_of(const Journey& journey, const Going& going, Route& route) {
    std::vector<Border> borders(route.crossed.size());
    for (std::size_t i = 0; i < borders.size(); ++i) {
        borders[i] = {going.entries()[i], route.crossed[i]};
    }
    const bool asks = std::ranges::any_of(journey.world.ruleset.meanings, [](const Meaning& name) {
        const auto* question = std::get_if<QueryOf>(&name);
        return question && question->query == Query::KeptTo;
    });
    for (const TerrainType& type : journey.world.ruleset.terrain) {
        if (asks && journey.world.ruleset.reads(QueryOf{Query::KeptTo, type.id}) && has_kept_to(journey, type.id)) {
            if (const std::optional<double> share =
                    journey.free_share < 1 ? share_on(journey, type.id) : std::nullopt) {
                borders.push_back({*share, type.id, true});
            } else {
                route.kept_to.push_back(type.id);
            }
        }
    }
    std::ranges::stable_sort(borders, {}, &Border::share);
    return borders;
}

/// A ruleset may make the allowance depend on what is crossed or kept to, so it is worked out again at each border.
void keep_to_allowance(const Journey& journey, const Going& going, Route& route) {
    const World& world = journey.world;
    const double spent = spent_by(world, *journey.scope.subject());
    std::optional<double> allowed = allowance_in(world, journey.scope);
    const auto share_allowed = [&] {
        return allowed && !within(spent + route.cost, *allowed) ? going.share_for(*allowed - spent) : 1;
    };
    double stop = share_allowed();
    Occasion occasion = journey.scope.occasion();
    const std::vector<Border> borders = borders_of(journey, going, route);
    occasion.keeping_to = route.kept_to;
    for (const Border& border : borders) {
        if (border.leaves) {
            occasion.keeping_to->push_back(border.type);
        }
    }
    for (const auto& [share, type, leaves] : borders) {
        if (leaves) {
            std::erase(*occasion.keeping_to, type);
        } else {
            occasion.crossing.push_back(type);
        }
        if (leaves || world.ruleset.reads(Variable::BadGoing) || world.ruleset.reads(QueryOf{Query::Crossed, type})) {
            allowed = allowance_in(world, journey.scope.on_occasion(occasion));
            stop = std::min(stop, std::max(share_allowed(), journey.before(share)));
        }
    }
    keep_from_halting(journey, allowed ? *allowed - spent - route.cost : unbounded, route);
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

/// A character always keeps up with his unit, unless he has also moved by himself. His own allowance then binds it.
void keep_to_riders(const Journey& journey, const Going& going, Route& route) {
    const World& world = journey.world;
    for (std::size_t i = 0; i < world.battle.characters.size(); ++i) {
        const Character& rider = *world.battle.characters[i];
        if (!rider.moved_alone || !rider.joined() || rider.leads != journey.piece.id || route.cost < noise) {
            continue;
        }
        const double total = rider.move_spent + route.cost;
        if (const auto allowed = whole_move(world.scope({Holder::Character, i})); allowed && !within(total, *allowed)) {
            route.limits.push_back(
                {going.share_for(*allowed - rider.move_spent), messages::rider_spent(rider),
                 Refusal{messages::character_past_allowance(rider, Measured{total, allowed}, Stated{*allowed}),
                         world.ruleset.movement.characters->citation}});
        }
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

Route whole_route(const World& world, const PieceScope& scope, Sweep sweep, MoveKind kind, const Ids& together) {
    const Unit* unit = unit_in(world, *scope.subject());
    const Ground ground = *scope.ground();
    if (!unit) { // A character turns for nothing, and takes the straight way.
        sweep.motion = {sweep.motion(ground.body.centre) - ground.body.centre};
    }
    Journey journey = journey_of(scope, ground, sweep, kind);
    Route route{journey.distance};
    if (unit && kind != MoveKind::Compulsory) {
        set_pace(journey, route);
        allow_for_free_pivots(journey, route);
    }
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
        keep_to_riders(journey, going, route);
        halt_level_with_charger(journey, *unit, route);
    }
    if (const GunState* gun = unit ? gun_state_of(world.ruleset, *unit) : nullptr) {
        keep_to_gun_state(journey, *unit, *gun, route);
    }
    std::ranges::stable_sort(route.limits, {}, &Limit::share);
    return route;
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
    constexpr int most_retreats = 20;
    Route route = whole_route(world, scope, sweep, kind, together);
    // A limit may leave the piece where it can only pass. It then stops before that.
    for (int retreat = 0; route.end_matters && kind != MoveKind::Placed && retreat < most_retreats; ++retreat) {
        const double share = route.free_share();
        if (share == 0 || share == 1) {
            break;
        }
        const Route shorter = whole_route(world, scope, {sweep.motion.part(share), sweep.spread}, kind, together);
        if (within(shorter.distance * (1 - shorter.free_share()), 0)) {
            break;
        }
        route.limits.insert(route.limits.begin(), {share * shorter.free_share(), shorter.limits.front().brief});
    }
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

double Routes::pace(Subject unit, const Order& order) const {
    return pace_under(world_->scope(unit), order);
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
        taken.add(*world_, lane, together, keeps_gap ? TakenPlaces::Keep::Gap : TakenPlaces::Keep::OutOfContact);
    }
    return taken.last_free(stop);
}

double Routes::share_over_ground(Subject unit, const Motion& first, const Motion& motion, double cost) const {
    const Ground now = *world_->ground(unit);
    const Footprint footprint = now.footprint->moved(first);
    const Ground then{&footprint, now.body.moved(first), normal_angle(now.facing + first.degrees)};
    Route route;
    const Going going(
        journey_of(world_->scope(unit), then, {motion}, motion.degrees == 0 ? MoveKind::Straight : MoveKind::Wheel),
        route);
    double share = going.share_for(cost);
    for (const Limit& limit : route.limits) {
        share = std::min(share, limit.share);
    }
    return share;
}

std::optional<ChargePath> Routes::charge(Subject unit, Subject target, double most_wheel, double allowance) const {
    return charge_path(*world_, unit, target, most_wheel, allowance);
}

bool Routes::can_charge(Subject unit, Subject target, double most_wheel, double allowance) const {
    return has_charge(*world_, unit, target, most_wheel, allowance);
}

bool Routes::can_plainly_charge(Subject unit, Subject target, double most_wheel, double allowance) const {
    return has_plain_charge(*world_, unit, target, most_wheel, allowance);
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
