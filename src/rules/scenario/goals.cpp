#include "goals.hpp"

#include "exits.hpp"
#include "holding.hpp"
#include "sandtable/rules/prices.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

/// Among the side's units that are not lost.
template <class Test>
double count_units(const World& world, const Side& side, const Test& test) {
    return static_cast<double>(std::ranges::count_if(world.battle.subjects(Holder::Unit), [&](Subject each) {
        const Unit& unit = *world.battle.units[each.index];
        return unit.side == side.id && !world.gone.contains(each) && test(unit, each);
    }));
}

double count_at_place(const World& world, const Goal& goal, const Side& side) {
    const Ruleset& ruleset = world.ruleset;
    const std::optional<Place> place = find_place(ruleset, world.battle, goal.place, side.id);
    if (!place) {
        throw expr::Error(unknown_name("place", goal.place, place_ids(ruleset, world.battle)));
    }
    if (goal.feat == Feat::Holding) {
        return regions_held(world, *place, side.id);
    }
    return count_units(world, side, [&](const Unit& unit, Subject subject) {
        if (goal.feat == Feat::Leaving) {
            return place->edge && exit_taken(ruleset, world.battle, unit) == place->edge;
        }
        const std::optional<Ground> ground = world.ground(subject);
        return ground && !unit.hidden && !is_routing(ruleset, unit) &&
               is_inside(*ground, *place, tolerance_of(ruleset, world.battle));
    });
}

/// A side's record has only the points that its units were given, and not what the ruleset's prices come to.
double points_lost_by(const World& world, const Side& side) {
    double points = 0;
    const Forces first = first_versions(world.battle).of_side(side.id);
    for (const auto& unit : first.units) {
        const auto now = world.battle.unit_index(unit->id);
        if (!now || world.gone.contains({Holder::Unit, *now})) {
            points += price_of(world.ruleset, *unit).points.value_or(0);
        }
    }
    return std::max(points, side.record.points_lost);
}

/// Whether there is an enemy army, and every one is broken.
bool has_broken_enemies(const World& world, const Side& side, int share) {
    bool any = false;
    for (const Side& enemy : world.battle.sides) {
        const double left = count_units(world, enemy, [](const Unit&, Subject) { return true; });
        const double lost = enemy.record.units_lost;
        if (enemy.id == side.id || left + lost == 0) {
            continue;
        }
        const double routing =
            count_units(world, enemy, [&](const Unit& unit, Subject) { return is_routing(world.ruleset, unit); });
        if (100 * (lost + routing) < share * (lost + left)) {
            return false;
        }
        any = true;
    }
    return any;
}

} // namespace

double count_toward(const World& world, const Goal& goal, const Side& side) {
    if (!is_for(goal, side.id)) {
        return 0;
    }
    if (goal.needs_place()) {
        return count_at_place(world, goal, side);
    }
    if (goal.feat == Feat::Breaking || goal.feat == Feat::Lasting) {
        return goal.feat == Feat::Lasting || has_broken_enemies(world, side, goal.share) ? 1 : 0;
    }
    double destroyed = 0;
    for (const Side& enemy : world.battle.sides) {
        if (enemy.id != side.id) {
            destroyed += goal.feat == Feat::UnitsDestroyed ? enemy.record.units_lost : points_lost_by(world, enemy);
        }
    }
    return destroyed;
}

} // namespace sandtable::rules
