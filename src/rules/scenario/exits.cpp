#include "exits.hpp"

#include "goals.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/rules/arrivals.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {
namespace {

bool is_goal_of(const Battle& battle, const std::string& side, TableEdge edge) {
    return std::ranges::any_of(battle.scenario.goals, [&](const Goal& goal) {
        return goal.feat == Feat::Leaving && is_for(goal, side) && edge_named(battle, goal.place, side) == edge;
    });
}

bool is_asked_about(const Ruleset& ruleset, const Battle& battle, const std::string& side, TableEdge edge) {
    return std::ranges::any_of(ruleset.meanings, [&](const Meaning& meaning) {
        const auto* question = std::get_if<QueryOf>(&meaning);
        return question && question->query == Query::LeftBy && edge_named(battle, question->id, side) == edge;
    });
}

/// How far the ground reaches past an edge; less than nothing if it falls short.
double reach_past(const Setting& setting, TableEdge edge, const Bounds& ground) {
    const Vec inward = ahead_of(facing_inward(edge));
    const Vec on_edge = edge_line(setting, edge).from;
    return std::max(dot(on_edge - ground.low, inward), dot(on_edge - ground.high, inward));
}

/// A side's own goal need only be reached. The ruleset's question may be meant for another side, so that edge must be
/// crossed. For a unit that is taken off `by_hand`, near is enough for both.
std::optional<TableEdge> exit_reached(const Ruleset& ruleset, const Battle& battle, const Unit& unit, bool by_hand) {
    const Tolerance tolerance = tolerance_of(ruleset, battle);
    for (const TableEdge edge : table_edges) {
        const bool is_goal = is_goal_of(battle, unit.side, edge);
        if (!is_goal && !is_asked_about(ruleset, battle, unit.side, edge)) {
            continue;
        }
        const double needed = by_hand ? -entrance_reach : is_goal ? -tolerance.length : tolerance.length;
        if (!is_routing(ruleset, unit) && !is_engaged(ruleset, unit) &&
            within(needed, reach_past(battle, edge, arrange(ruleset, unit, tolerance).footprint.bounds()))) {
            return edge;
        }
    }
    return std::nullopt;
}

void record_exit(Step& step, Unit& unit, TableEdge edge) {
    unit.trail = {.left_table = true};
    unit.hidden = false;
    for (auto& character : step.battle.characters) {
        if (character->joined() && character->leads == unit.id) {
            character.edit().trail = unit.trail;
        }
    }
    step.battle.scenario.so_far.left_by[unit.id] = edge;
    step.log(messages::leaves_by(unit, edge_name(edge)), {unit.id});
}

} // namespace

std::optional<TableEdge> exit_taken(const Ruleset& ruleset, const Battle& battle, const Unit& unit) {
    if (unit.on_table()) {
        return unit.this_turn.distance > 0 ? exit_reached(ruleset, battle, unit, false) : std::nullopt;
    }
    const auto& left = battle.scenario.so_far.left_by;
    const auto found = left.find(unit.id);
    return found == left.end() ? std::nullopt : std::optional(found->second);
}

void note_exit(Step& step, const Unit& was) {
    if (const auto edge = exit_reached(step.ruleset, step.battle, was, true)) {
        record_exit(step, step.unit(was.id), *edge);
    }
}

void leave_by_exits(Step& step) {
    bool any = false;
    for (auto& shared : step.battle.units) {
        const auto edge = shared->on_table() ? exit_taken(step.ruleset, step.battle, *shared) : std::nullopt;
        if (!edge) {
            continue;
        }
        Unit& unit = shared.edit();
        if (unit.loose()) {
            unit = formed(step.ruleset, unit, {}, tolerance_of(step.ruleset, step.battle));
        }
        unit.at.reset();
        unit.emplaced.reset();
        record_exit(step, unit, *edge);
        any = true;
    }
    if (any) {
        step.rules_moved = true;
        step.settle();
    }
}

} // namespace sandtable::rules
