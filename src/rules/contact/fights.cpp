// Who fights whom.
#include "fights.hpp"
#include "contact.hpp"
#include "rules/sequence/states.hpp"
#include "sandtable/model/messages/movement.hpp"

namespace sandtable::rules {
namespace {

bool oppose(Step& step, Subject one, Subject other) {
    const bool fresh = !has(step.battle.units[one.index]->opponents, step.battle.id_of(other));
    if (fresh) {
        step.battle.units[one.index].edit().opponents.push_back(step.battle.id_of(other));
    }
    return fresh;
}

/// Nobody can strike at a hidden piece, so under the sequence of play one that fights is in the open.
void bring_into_view(Step& step, Subject piece) {
    if (!step.battle.stage || !step.battle.piece_at(piece)->hidden) {
        return;
    }
    if (piece.holder == Holder::Unit) {
        step.battle.units[piece.index].edit().hidden = false;
    } else {
        step.battle.characters[piece.index].edit().hidden = false;
    }
}

} // namespace

void give_shooter_away(Step& step, Subject shooter, const Test& test) {
    const auto asks_for_range = [&](const Condition& condition) {
        return std::ranges::any_of(condition.that.symbols(), [&](expr::Symbol name) {
            return step.ruleset.meanings[name] == Meaning(Variable::InRange);
        });
    };
    const bool is_piece = shooter.holder == Holder::Unit || shooter.holder == Holder::Character;
    if (is_piece && test.target == TestTarget::Enemy && std::ranges::any_of(test.allow, asks_for_range)) {
        bring_into_view(step, shooter);
    }
}

std::vector<Subject> engage(Step& step, Subject unit) {
    const Footprint& ground = step.arrangement(*step.battle.units[unit.index]).footprint;
    std::vector<Subject> fresh;
    for (const Subject enemy : step.world().enemies_touching(step.battle.side_of(unit), ground)) {
        bring_into_view(step, unit);
        bring_into_view(step, enemy);
        oppose(step, unit, enemy);
        if (oppose(step, enemy, unit)) {
            fresh.push_back(enemy);
        }
    }
    return fresh;
}

void move_in_fight(Step& step, Unit& unit, const Footprint& from, const Footprint& to, bool ordered) {
    const auto& rule = step.ruleset.movement.in_combat;
    if (rule && ordered && is_engaged(step.ruleset, unit) &&
        std::ranges::none_of(step.world().enemies_touching(unit.side, to), [&](Subject enemy) {
            return unit.opponents.empty() || has(unit.opponents, step.battle.id_of(enemy));
        })) {
        step.forbid(messages::leaves_combat(unit), rule->citation);
    }
    if (!step.ruleset.reads(Variable::MetEnemy)) {
        return;
    }
    for (const Footprint* ground : {&from, &to}) {
        for (const Subject enemy : step.world().enemies_touching(unit.side, *ground)) {
            unit.this_turn.met_enemy = true;
            step.battle.units[enemy.index].edit().this_turn.met_enemy = true;
        }
    }
}

void pair_fighters(Step& step) {
    if (!step.in_battle() || std::ranges::none_of(step.ruleset.events, &Event::mutual)) {
        return;
    }
    std::vector<Subject> alone;
    for (const Attribute& state : step.ruleset.attributes) {
        if (state.means != StateMeaning::Combat) {
            continue;
        }
        for (const std::size_t i : step.maybe_fighting()) {
            if (const Unit& unit = *step.battle.units[i]; unit.opponents.empty() && unit.record.is_set(state.id)) {
                alone.push_back({Holder::Unit, i});
            }
        }
    }
    const World& world = step.world();
    for (const Subject unit : alone) {
        for (const Subject enemy :
             world.enemies_touching(step.battle.side_of(unit), world.layout().units[unit.index].footprint)) {
            if (is_engaged(step.ruleset, *step.battle.units[enemy.index])) {
                oppose(step, unit, enemy);
                oppose(step, enemy, unit);
            }
        }
    }
}

bool may_end_a_fight(const Ruleset& ruleset, const Battle& before, const Battle& after) {
    const auto matters = [&](std::size_t i) {
        const Unit& was = *before.units[i];
        const Unit& is = *after.units[i];
        return was.opponents != is.opponents || is_engaged(ruleset, was) != is_engaged(ruleset, is) ||
               was.on_table() != is.on_table() || was.trail.left_table != is.trail.left_table;
    };
    return before.turn == 0 || before.units.size() != after.units.size() ||
           std::ranges::any_of(which_differ(before.units, after.units), matters);
}

void end_fights(Step& step) {
    if (std::ranges::all_of(step.battle.units, [](const auto& unit) { return unit->opponents.empty(); })) {
        return;
    }
    std::set<std::string> fighting;
    for (const auto& unit : step.battle.units) {
        if (is_engaged(step.ruleset, *unit) && unit->on_table() && !unit->trail.left_table) {
            fighting.insert(unit->id);
        }
    }
    for (auto& shared : step.battle.units) {
        const auto is_over = [&](const std::string& opponent) {
            return !fighting.contains(opponent) || !fighting.contains(shared->id);
        };
        if (std::ranges::none_of(shared->opponents, is_over)) {
            continue;
        }
        Unit& unit = shared.edit();
        std::erase_if(unit.opponents, is_over);
        if (unit.opponents.empty() && is_engaged(step.ruleset, unit)) {
            end_states(step, unit, StateMeaning::Combat);
            step.log(messages::fight_ends(unit), {unit.id});
        }
    }
}

} // namespace sandtable::rules
