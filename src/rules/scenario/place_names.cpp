#include "place_names.hpp"

#include "exits.hpp"
#include "holding.hpp"
#include "sandtable/model/limits.hpp"

namespace sandtable::rules {

using expr::Value;

Value place_query(const PieceScope& scope, const QueryOf& question) {
    const World* world = scope.world();
    if (!world) {
        return question.query == Query::DistanceTo ? Value::length(limits::length) : Value();
    }
    const Battle& battle = world->battle;
    const std::string& side = battle.side_of(*scope.subject());
    if (question.query == Query::Side) {
        const auto is_meant = [&](const Side& each) { return normal_id(each.id) == question.id; };
        return std::ranges::any_of(battle.sides, is_meant) ? Value::truth(normal_id(side) == question.id)
                                                           : Value::unknown();
    }
    if (question.query == Query::LeftBy) {
        return Value::truth(scope.unit() &&
                            exit_taken(world->ruleset, battle, *scope.unit()) == edge_named(battle, question.id, side));
    }
    const std::optional<Place> place = find_place(world->ruleset, battle, question.id, side);
    if (!place) {
        return Value::unknown();
    }
    const std::optional<Ground> ground = scope.ground();
    switch (question.query) {
    case Query::Holds:
        return Value::truth(regions_held(*world, *place, side) > 0);
    case Query::DistanceTo:
        return Value::length(std::min(limits::length, ground ? distance_to(*ground->footprint, *place) : unbounded));
    case Query::WhollyInside:
        return Value::truth(ground && is_wholly_inside(*ground, *place));
    default:
        return Value::truth(ground && is_inside(*ground, *place, tolerance_of(world->ruleset, battle)));
    }
}

Value objectives_held(const PieceScope& scope) {
    const World* world = scope.world();
    if (!world) {
        return {};
    }
    const std::string& side = world->battle.side_of(*scope.subject());
    return Value::of(regions_held(*world, *find_place(world->ruleset, world->battle, any_objective, side), side));
}

Value objective_count(const PieceScope& scope) {
    return Value::of(scope.world() ? static_cast<double>(scope.world()->battle.scenario.objectives.size()) : 0);
}

} // namespace sandtable::rules
