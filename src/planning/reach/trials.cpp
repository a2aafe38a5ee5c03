#include "sandtable/planning/trials.hpp"

#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/encounter.hpp"
#include "sandtable/rules/route.hpp"
#include "sandtable/rules/targets.hpp"

namespace sandtable::planning {

using rules::Position;

Position facing_each_other(const Ruleset& ruleset, const Unit& unit, const Unit& enemy, std::optional<double> apart) {
    return rules::position_of(ruleset, {unit, enemy, apart});
}

Position in_sequence(Position position) {
    Battle battle = position.battle();
    battle.stage = Stage();
    position.become(std::move(battle));
    return position;
}

std::optional<double> allowance_of(const Position& position) {
    // One under a sequence may be nothing only because it rests on a test that is yet to come.
    for (const Position& each : {in_sequence(position), position}) {
        const auto length = rules::Routes(each.ruleset(), each.battle(), each.command()).allowance(tried_unit);
        if (length && (*length > 0 || each.ruleset().phases.empty())) {
            return length;
        }
    }
    return position.battle().units[tried_unit.index]->move;
}

Position as_charging(Position position) {
    if (const Event* charge = position.ruleset().charge_event()) {
        Battle battle = position.battle();
        TurnState& turn = battle.units[tried_unit.index].edit().this_turn;
        turn.under_way.try_emplace(charge->id);
        turn.charges = battle.id_of(tried_enemy);
        position.become(std::move(battle));
    }
    return position;
}

bool may_attack(const Position& position, const Test& test) {
    return is_attack(test) && !rules::why_not_target(position, tried_unit, test, tried_enemy);
}

/// A ruleset may give a range only in the conditions of its tests.
double range_of(const Ruleset& ruleset, const Unit& sample) {
    constexpr double shortest = 40;
    constexpr double step = 1.2;
    const auto shoots_at = [&](double apart) {
        const Position position = facing_each_other(ruleset, sample, sample, apart);
        return std::ranges::any_of(ruleset.tests, [&](const Test& test) { return may_attack(position, test); });
    };
    const Position near = facing_each_other(ruleset, sample, sample, shortest);
    if (const auto shooting = rules::shooting_of(ruleset, near.battle(), near.command(), tried_unit.index)) {
        return shooting->range;
    }
    double range = 0;
    while (range < far_apart && shoots_at(std::max(shortest, range * step))) {
        range = std::max(shortest, range * step);
    }
    return range;
}

} // namespace sandtable::planning
