// The sequence of play.

#include "rules/actions/step.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {
namespace {

/// Those who act at this stage and are in play.
std::vector<Subject> actors(const Battle& battle, Holder holder) {
    std::vector<Subject> all = battle.subjects(holder);
    std::erase_if(all, [&](Subject each) {
        if (holder == Holder::Character) {
            const Character& character = *battle.characters[each.index];
            const Unit* led = character.joined() ? battle.unit(character.leads) : nullptr;
            return !is_acting(battle, each) || !(character.at || (led && led->on_table()));
        }
        return !is_acting(battle, each) || (holder == Holder::Unit && !battle.units[each.index]->on_table());
    });
    return all;
}

std::vector<Owed> owed_in(const World& world) {
    const Battle& battle = world.battle;
    std::vector<Owed> owed;
    for (const Holder holder : {Holder::Side, Holder::Character, Holder::Unit}) {
        for (const Subject subject : battle.subjects(holder)) {
            for (const OwedTest& test : battle.record_of(subject).owes) {
                owed.push_back({subject, test.test,
                                messages::still_owes(battle.name_of(subject), world.ruleset.tests.name_of(test.test))});
            }
        }
    }
    const Phase* phase = battle.stage ? world.ruleset.phases.find(battle.stage->phase) : nullptr;
    for (const Subject unit :
         phase && phase->needs_order.constant() != 0 ? actors(battle, Holder::Unit) : std::vector<Subject>()) {
        if (battle.units[unit.index]->order.empty() && phase->needs_order.value(PieceScope(world, unit)).is_true()) {
            owed.push_back({unit, {}, messages::still_needs_order(battle.name_of(unit))});
        }
    }
    return owed;
}

} // namespace

std::vector<Stage> stages_of(const Ruleset& ruleset, const Battle& battle) {
    Ids sides(battle.sides.size());
    std::ranges::transform(battle.sides, sides.begin(), &Side::id);
    std::vector<Stage> stages;
    for (const std::string& active : ruleset.turns == Turns::Alternate ? sides : Ids{""}) {
        for (const Phase& phase : ruleset.phases) {
            if (phase.sides == Actors::Together) {
                stages.push_back({phase.id, active});
                continue;
            }
            Ids in_order = sides;
            std::ranges::stable_partition(in_order, [&](const std::string& side) { return side == active; });
            for (const std::string& side : in_order) {
                if (phase.sides == Actors::InTurn || (side == active) == (phase.sides == Actors::Active)) {
                    stages.push_back({phase.id, active, side});
                }
            }
        }
    }
    return stages;
}

std::vector<Owed> owed_now(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    try {
        return owed_in(World(ruleset, battle, report));
    } catch (const expr::Error&) {
        return {}; // Going on is refused, with the reason.
    }
}

void require_nothing_owed(Step& step) {
    constexpr std::size_t most_named = 10;
    const std::vector<Owed> owed = owed_in(step.world());
    for (std::size_t i = 0; i < owed.size(); ++i) {
        if (i < most_named) {
            step.forbid(owed[i].message);
        }
        step.battle.edit_record(owed[i].subject).owes.clear();
    }
}

void begin_stage(Step& step, const Stage& stage) {
    const Phase& phase = *step.ruleset.phases.find(stage.phase);
    step.battle.stage = stage;
    step.settle();
    step.log(stage.acting.empty() ? messages::phase_begins(phase.name)
                                  : messages::phase_of_side_begins(phase.name, *step.battle.side(stage.acting)));
    for (const Subject unit : phase.reveals_orders ? actors(step.battle, Holder::Unit) : std::vector<Subject>()) {
        reveal_order(step, unit);
    }
    for (const Effect& effect : phase.effects) {
        for (const Subject subject : actors(step.battle, effect.of)) {
            take_effect(step, effect, {subject});
        }
    }
    step.settle();
    for (const auto& [test, when] : phase.owes) {
        for (const Subject subject : actors(step.battle, step.ruleset.tests.find(test)->of)) {
            if (when.holds(step.scope(subject))) {
                owe_test(step, subject, {test});
            }
        }
    }
}

void perform(Step& step, const act::NextPhase& /*action*/) {
    if (!step.battle.stage) {
        Step::refuse(step.in_battle() ? messages::no_sequence() : messages::not_begun());
    }
    const std::vector<Stage> stages = stages_of(step.ruleset, step.battle);
    const auto present = std::ranges::find(stages, *step.battle.stage);
    if (stages.end() - present <= 1) {
        perform(step, act::EndTurn{});
        return;
    }
    require_nothing_owed(step);
    if (step.ruleset.phases.find(present->phase)->ends_movement) {
        end_movement(step);
    }
    lapse_states(step, present->phase);
    begin_stage(step, *(present + 1));
}

} // namespace sandtable::rules
