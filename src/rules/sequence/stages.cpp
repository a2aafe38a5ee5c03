#include "stages.hpp"

#include "activation.hpp"
#include "owed.hpp"
#include "phases.hpp"
#include "rules/actions/perform.hpp"
#include "rules/checks/survey.hpp"
#include "rules/movement/leaving.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"
#include "states.hpp"
#include "turns.hpp"
#include "victory.hpp"

namespace sandtable::rules {
namespace {

using Stages = std::vector<Stage>;

Ids sides_in_order(const Battle& battle) {
    Ids sides(battle.sides.size());
    std::ranges::transform(battle.sides, sides.begin(), &Side::id);
    if (const auto first = std::ranges::find(sides, battle.turn_order.first); first != sides.end()) {
        std::ranges::rotate(sides, first);
    }
    return sides;
}

void add_stages(Stages& stages, const Phase& phase, const Ids& sides, const std::string& active) {
    if (phase.sides == Actors::Together) {
        stages.push_back({phase.id, active});
        return;
    }
    if (phase.sides != Actors::Other && !active.empty()) {
        stages.push_back({phase.id, active, active});
    }
    for (const std::string& side : sides) {
        if (phase.sides != Actors::Active && side != active) {
            stages.push_back({phase.id, active, side});
        }
    }
}

bool is_played_again(const Ruleset& ruleset, const Battle& battle) {
    const Phase& phase = *phase_of(ruleset, battle);
    if (const std::optional<double> always = phase.again.constant()) {
        return *always != 0;
    }
    Survey survey(ruleset);
    const World world(survey, battle, battle);
    return std::ranges::any_of(battle.subjects(Holder::Side), [&](Subject side) {
        const bool plays = phase.sides != Actors::Active || battle.id_of(side) == battle.stage->turn_of;
        return plays && phase.again.holds(world.scope(side));
    });
}

/// The end of the list if the turn is over.
Stages::const_iterator stage_after(const Ruleset& ruleset, const Battle& battle, const Stages& stages) {
    const auto present = std::ranges::find(stages, *battle.stage);
    if (present == stages.end()) {
        return present;
    }
    const auto in_same_phase = [&](const Stage& each) {
        return each.phase == present->phase && each.turn_of == present->turn_of;
    };
    const auto is_once = [&](const Stage& each) { return ruleset.phases.find(each.phase)->once; };
    const auto next_phase = std::find_if_not(present, stages.end(), in_same_phase);
    const std::optional<Period> ending = battle.turn_order.ending;
    if (ending == Period::Turn) { // The phases that close a turn are still played.
        return std::find_if(std::find_if_not(present, stages.end(), is_once), stages.end(), is_once);
    }
    if (ending == Period::SideTurn && !present->turn_of.empty()) {
        return std::find_if(present, stages.end(), [&](const Stage& each) { return each.turn_of != present->turn_of; });
    }
    if (ending == Period::Phase) {
        return next_phase;
    }
    return present + 1 == next_phase && is_played_again(ruleset, battle) ? std::ranges::find_if(stages, in_same_phase)
                                                                         : present + 1;
}

/// What `stages_of` answers. It lasts until this thread asks about other rules or sides.
const Stages& kept_stages(const Ruleset& ruleset, const Battle& battle) {
    thread_local std::pair<std::uint64_t, Ids> asked;
    thread_local Stages stages;
    if (std::pair now(ruleset.serial.number(), sides_in_order(battle)); now != asked) {
        stages = stages_of(ruleset, battle);
        asked = std::move(now);
    }
    return stages;
}

void go_on(Step& step) {
    close_stage(step);
    const Stages stages = stages_of(step.ruleset, step.battle);
    const auto present = std::ranges::find(stages, *step.battle.stage);
    const auto next = stage_after(step.ruleset, step.battle, stages);
    step.battle.turn_order.ending.reset();
    if (next == stages.end()) {
        end_turn(step, true);
        return;
    }
    const Phase& phase = *step.ruleset.phases.find(present->phase);
    const bool goes_round = next->phase == phase.id && next->turn_of == present->turn_of && phase.again.constant() != 0;
    const std::span left(present, goes_round ? present : next);
    if (std::ranges::any_of(left,
                            [&](const Stage& each) { return step.ruleset.phases.find(each.phase)->ends_movement; })) {
        end_movement(step);
    }
    remove_fled(step);
    for (const Stage& stage : left) {
        lapse_states(step, stage.phase);
    }
    begin_stage(step, *next);
}

Message ending_sentence(const Battle& battle, Period span) {
    const Side* side = battle.side(battle.stage->turn_of.empty() ? battle.stage->acting : battle.stage->turn_of);
    if (span == Period::SideTurn && side) {
        return messages::side_turn_ends_early(*side);
    }
    return span == Period::Turn ? messages::turn_ends_early() : messages::phase_ends_early();
}

} // namespace

std::vector<Stage> stages_of(const Ruleset& ruleset, const Battle& battle) {
    const Ids sides = sides_in_order(battle);
    const auto first = std::ranges::find(ruleset.phases, false, &Phase::once);
    const auto end = std::find_if(first, ruleset.phases.end(), std::mem_fn(&Phase::once));
    Stages stages;
    stages.reserve(ruleset.phases.size() * sides.size());
    const auto add_all = [&](std::span<const Phase> phases, const std::string& active) {
        for (const Phase& phase : phases) {
            add_stages(stages, phase, sides, active);
        }
    };
    add_all({ruleset.phases.begin(), first}, {});
    for (const std::string& active : ruleset.turns == Turns::Alternate ? sides : Ids{""}) {
        add_all({first, end}, active);
    }
    add_all({end, ruleset.phases.end()}, {});
    return stages;
}

std::optional<Stage> next_stage(const Ruleset& ruleset, const Battle& battle) {
    const Stages& stages = kept_stages(ruleset, battle);
    const auto next = battle.stage ? stage_after(ruleset, battle, stages) : stages.end();
    return next == stages.end() ? std::nullopt : std::optional(*next);
}

void cut_short(Step& step, Period span, const std::string& winner) {
    std::optional<Period>& ending = step.battle.turn_order.ending;
    if (!step.battle.stage) {
        return;
    }
    if (!winner.empty() && !has(step.winners, winner)) {
        step.winners.push_back(winner);
    }
    if (!ending || *ending < span) {
        ending = span;
        if (span != Period::Battle) {
            step.log(ending_sentence(step.battle, span));
        }
    }
}

void follow_ending(Step& step) {
    constexpr int most_stages_cut = 1'000;
    std::optional<Period>& ending = step.battle.turn_order.ending;
    for (int count = 0; ending && step.battle.stage && ending != Period::Battle; ++count) {
        if (count == most_stages_cut) {
            Step::reject(messages::endless_effects());
        }
        step.settle();
        drop_phases_own(step);
        if (ending == Period::Battle) {
            break;
        }
        if (is_anything_owed(step)) {
            return;
        }
        go_on(step);
    }
    if (std::exchange(ending, std::nullopt) == Period::Battle) {
        step.settle();
        close_stage(step);
        // If it has been won for both sides at once, the score decides.
        end_battle(step, step.winners.size() == 1 ? std::optional(step.winners.front()) : std::nullopt);
    }
}

void let_go_first(Step& step, const std::string& side) {
    const Stage stage = step.battle.stage.value_or(Stage());
    const bool at_once = stage.turn_of.empty() && stage.acting.empty();
    TurnOrder& order = step.battle.turn_order;
    order.first_next_turn = at_once ? "" : side;
    order.first = at_once ? side : order.first;
    step.log((at_once ? messages::goes_first : messages::goes_first_next_turn)(*step.battle.side(side)), {side});
}

void close_stage(Step& step) {
    if (const Phase* phase = phase_of(step.ruleset, step.battle); phase && phase->strict && !step.battle.victory) {
        drop_phases_own(step); // Of those whose card never came up.
    }
    end_goes(step);
    for (const Subject subject : step.battle.all_subjects()) {
        if (!step.battle.record_of(subject).picks.empty()) {
            step.battle.edit_record(subject).picks.clear();
        }
    }
}

void perform(Step& step, const act::NextPhase& /*action*/) {
    require_not_over(step);
    if (!step.battle.stage) {
        Step::refuse(step.in_battle() ? messages::no_sequence() : messages::not_begun());
    }
    require_nothing_owed(step);
    go_on(step);
}

} // namespace sandtable::rules
