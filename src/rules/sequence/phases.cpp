// What happens in a phase.

#include "phases.hpp"
#include "activation.hpp"
#include "choices.hpp"
#include "effects.hpp"
#include "owed.hpp"
#include "rules/dice/taking_tests.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/targets.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {
namespace {

void take_phase_effect(Step& step, const Effect& effect) {
    for (const Subject subject : actors(step.battle, effect.of)) {
        take_effect(step, effect, {subject});
    }
}

void take_phase_effects(Step& step, const Effects& effects) {
    for (const Effect& effect : effects) {
        take_phase_effect(step, effect);
    }
    step.settle();
}

std::vector<Subject> first_before_each_face(const PieceScope& scope, const std::vector<Subject>& targets) {
    std::set<Arc> faces;
    std::vector<Subject> first;
    for (const Subject target : targets) {
        if (faces.insert(face_toward(scope, target)).second) {
            first.push_back(target);
        }
    }
    return first;
}

/// How far off a target can be, if one of the conditions refuses all that are out of range and out of touch.
std::optional<double> reach_under(const Conditions& allow, const PieceScope& scope) {
    const double touch = 2 * tolerance_of(scope.ruleset(), scope.world()->battle).length + noise;
    for (const Condition& condition : allow) {
        FarTarget far;
        try {
            const expr::Value holds = condition.that.value(scope.on_occasion({.far_target = &far}));
            const expr::Value range = far.asked_range ? scope.ruleset().shooting.range.value(scope) : expr::Value();
            if (holds.known && !holds.is_true() && !far.asked_more && range.known) {
                return std::max(touch, range.number + noise);
            }
        } catch (const expr::Error&) {
            break; // It may not fail for a real target.
        }
    }
    return std::nullopt;
}

std::vector<Subject> possible_targets(const PieceScope& scope, Group group, const Conditions& allow) {
    const World& world = *scope.world();
    const auto own = scope.ground();
    const std::optional<double> reach = own ? reach_under(allow, scope) : std::nullopt;
    if (!reach) {
        return world.members(scope, group, {});
    }
    std::vector<Subject> near = world.near(own->footprint->bounds().grown(*reach), Holder::Unit);
    std::erase_if(near, [&](Subject other) { return !world.belongs(other, group, *scope.subject()); });
    return near;
}

/// A character is a target only for a unit whose orders name him.
void add_named_characters(std::vector<Subject>& targets, const PieceScope& unit, const Test& test) {
    const World& world = *unit.world();
    for (const HeldOrder& held : unit.unit()->orders) {
        const std::optional<Subject> named = world.battle.subject(held.target);
        if (named && named->holder == Holder::Character && test.target == TestTarget::Enemy &&
            world.battle.side_of(*named) != unit.unit()->side &&
            !why_not_target(world, *unit.subject(), test, *named)) {
            targets.push_back(*named);
        }
    }
}

/// A test that is aimed is owed only if there is something to aim it at: whoever an order names, or the nearest.
void owe_in_phase(Step& step, Subject subject, const Test& test) {
    if (test.target == TestTarget::None || (test.opposed && test.of == Holder::Side)) {
        owe_test(step, subject, {test.id});
        return;
    }
    const PieceScope scope = step.scope(subject);
    const bool by_faces = test.each_face.holds(scope);
    const auto is_named = [&](Subject target) {
        return scope.unit() &&
               std::ranges::count(scope.unit()->orders, step.battle.id_of(target), &HeldOrder::target) > 0;
    };
    const bool aims = scope.unit() && std::ranges::any_of(scope.unit()->orders,
                                                          [](const HeldOrder& held) { return !held.target.empty(); });
    const std::size_t most = test.each_target || by_faces ? limits::contacts : 1;
    std::vector<Subject> targets =
        targets_for(scope, test.target, test.allow, aims && !test.each_target ? limits::units : most);
    if (aims && !test.each_target) {
        add_named_characters(targets, scope, test);
    }
    if (!test.each_target) {
        std::ranges::stable_partition(targets, is_named);
        targets.resize(std::min(targets.size(), most));
    }
    if (by_faces) {
        targets = first_before_each_face(scope, targets);
    }
    for (const Subject target : targets) {
        owe_test(step, subject, {test.id, step.battle.id_of(target)}, by_faces);
    }
}

bool has_tests_left(const Battle& battle, const Phase& phase) {
    const auto is_its_own = [&](const OwedTest& owed) {
        return std::ranges::count(phase.owes, owed.test, &ConditionalId::id) > 0;
    };
    return std::ranges::any_of(battle.all_subjects(), [&](Subject each) {
        return std::ranges::any_of(battle.record_of(each).owes, is_its_own);
    });
}

void call_for_tests_and_picks(Step& step, const Phase& phase) {
    for (const auto& [id, when, why] : phase.owes) {
        const Test& test = *step.ruleset.tests.find(id);
        for (const Subject subject : actors(step.battle, test.of)) {
            if (when.holds(step.scope(subject))) {
                owe_in_phase(step, subject, test);
            }
        }
    }
    for (const auto& [id, when, why] : phase.asks) {
        for (const Subject subject : actors(step.battle, step.ruleset.choices.find(id)->of)) {
            if (when.holds(step.scope(subject))) {
                owe_pick(step, subject, {.id = id, .why = why});
            }
        }
    }
    if (!phase.draws.empty()) {
        owe_pick(step, whole_battle, {.id = phase.draws, .is_card = true, .standing = true});
    }
}

void finish_phase_tests(Step& step, const Phase& phase) {
    if (!phase.afterwards.empty() && !has_tests_left(step.battle, phase)) {
        step.settle();
        take_phase_effects(step, phase.afterwards);
    }
}

/// Whether the effect may be part of taking losses off, as against working out what follows from them.
bool settles_losses(const Effect& effect) {
    if (const auto* set = std::get_if<effect::Set>(&effect.does)) {
        return !set->number && set->choice.empty();
    }
    return std::holds_alternative<effect::Lose>(effect.does) || std::holds_alternative<effect::Add>(effect.does) ||
           std::holds_alternative<effect::Raise>(effect.does);
}

} // namespace

const Phase* phase_of(const Ruleset& ruleset, const Battle& battle) {
    return battle.stage ? ruleset.phases.find(battle.stage->phase) : nullptr;
}

std::vector<Subject> in_play(const Battle& battle, Holder holder) {
    std::vector<Subject> all = battle.subjects(holder);
    std::erase_if(all, [&](Subject each) {
        if (holder == Holder::Character) {
            const Character& character = *battle.characters[each.index];
            const Unit* led = character.joined() ? battle.unit(character.leads) : nullptr;
            return !character.at && !(led && led->on_table());
        }
        return holder == Holder::Unit && !battle.units[each.index]->on_table();
    });
    return all;
}

std::vector<Subject> actors(const Battle& battle, Holder holder) {
    std::vector<Subject> all = in_play(battle, holder);
    std::erase_if(all, [&](Subject each) { return !is_acting(battle, each); });
    return all;
}

std::vector<Subject> targets_for(const PieceScope& scope, TestTarget kind, const Conditions& allow, std::size_t most) {
    std::vector<std::pair<double, Subject>> all;
    const auto own = scope.ground();
    for (const Subject other :
         possible_targets(scope, kind == TestTarget::Friend ? Group::Friends : Group::Enemies, allow)) {
        all.emplace_back(own ? shortest_line(*own->footprint, *scope.world()->ground(other)->footprint)->length() : 0,
                         other);
    }
    std::ranges::sort(all);
    std::vector<Subject> targets;
    for (auto each = all.begin(); each != all.end() && targets.size() < most; ++each) {
        const PieceScope aimed = scope.on_occasion({.target = each->second});
        if (std::ranges::all_of(allow, [&](const Condition& condition) {
                const expr::Value holds = condition.that.value(aimed);
                return !holds.known || holds.is_true();
            })) {
            targets.push_back(each->second);
        }
    }
    return targets;
}

bool phase_is_open(const Position& position) {
    const Battle& battle = position.battle();
    const Phase* phase = phase_of(position.ruleset(), battle);
    if (!phase) {
        return true;
    }
    const World world(position);
    const auto is_open_to = [&](Subject piece) { return phase->open_to.holds(world.scope(piece)); };
    return phase->allows_more && (std::ranges::any_of(actors(battle, Holder::Unit), is_open_to) ||
                                  std::ranges::any_of(actors(battle, Holder::Character), is_open_to));
}

Arc face_toward(const PieceScope& piece, Subject other) {
    const auto own = piece.ground();
    const auto theirs = piece.world()->ground(other);
    return own && theirs ? arc_at(own->body, theirs->footprint->hull().centre) : Arc::Front;
}

void begin_stage(Step& step, const Stage& stage) {
    const Phase& phase = *step.ruleset.phases.find(stage.phase);
    if (const std::optional<Stage>& last = step.battle.stage;
        !last || last->phase != stage.phase || last->turn_of != stage.turn_of) {
        forget_goes(step);
    }
    step.battle.stage = stage;
    for (auto& unit : step.battle.units) {
        if (unit->this_turn.acted) {
            unit.edit().this_turn.acted = false;
        }
    }
    step.settle();
    step.log(stage.acting.empty() ? messages::phase_begins(phase.name)
                                  : messages::phase_of_side_begins(phase.name, *step.battle.side(stage.acting)));
    if (!phase.one_at_a_time) {
        for (const Subject unit : actors(step.battle, Holder::Unit)) {
            reveal_orders(step, unit, &phase);
        }
    }
    take_phase_effects(step, phase.effects);
    if (!step.battle.turn_order.ending) {
        call_for_tests_and_picks(step, phase);
        finish_phase_tests(step, phase);
    }
}

void after_test(Step& step, std::string_view test) {
    if (const Phase* phase = phase_of(step.ruleset, step.battle);
        phase && std::ranges::count(phase->owes, test, &ConditionalId::id) > 0) {
        finish_phase_tests(step, *phase);
    }
}

void review_waiting_tests(Step& step) {
    const Phase* phase = phase_of(step.ruleset, step.battle);
    const auto is_aimed = [&](const ConditionalId& each) {
        return step.ruleset.tests.find(each.id)->target != TestTarget::None;
    };
    if (!phase || !phase->one_at_a_time || step.new_ruleset || std::ranges::none_of(phase->owes, is_aimed)) {
        return;
    }
    step.settle();
    bool dropped = false;
    for (const Subject unit : actors(step.battle, Holder::Unit)) {
        for (const OwedTest& owed : std::vector(step.battle.record_of(unit).owes)) {
            const Test& test = *step.ruleset.tests.find(owed.test);
            const std::optional<Subject> target =
                test.target == TestTarget::None ? std::nullopt : step.battle.subject(owed.target);
            if (target && is_phases_own(*phase, owed) && why_not_target(step.fresh_world(), unit, test, *target)) {
                std::erase(step.battle.edit_record(unit).owes, owed);
                step.log(messages::target_is_gone(step.battle.name_of(unit), test.name, step.battle.name_of(*target)),
                         {step.battle.id_of(unit)});
                if (!test.each_target) {
                    owe_in_phase(step, unit, test);
                }
                dropped = true;
            }
        }
    }
    if (dropped) {
        finish_phase_tests(step, *phase);
    }
}

void drop_phases_own(Step& step) {
    const Phase& phase = *phase_of(step.ruleset, step.battle);
    const auto is_own_test = [&](const OwedTest& owed) { return is_phases_own(phase, owed); };
    const auto is_own_pick = [&](const OwedPick& pick) {
        const ChoiceRule* choice = pick.is_card ? nullptr : step.ruleset.choices.find(pick.id);
        return pick.standing || (choice && (choice->optional || choice->repeats ||
                                            std::ranges::count(phase.asks, pick.id, &ConditionalId::id) > 0));
    };
    std::size_t tests = 0;
    for (const Subject subject : step.battle.all_subjects()) {
        if (const Record& record = step.battle.record_of(subject); !record.owes.empty() || !record.picks.empty()) {
            tests += std::erase_if(step.battle.edit_record(subject).owes, is_own_test);
            std::erase_if(step.battle.edit_record(subject).picks, is_own_pick);
        }
    }
    if (tests > 0) {
        finish_phase_tests(step, phase);
    }
}

void break_off_phase(Step& step) {
    const Phase* phase = phase_of(step.ruleset, step.battle);
    if (!phase || !has_tests_left(step.battle, *phase)) {
        return;
    }
    for (const Effect& effect : phase->afterwards) {
        if (settles_losses(effect)) {
            take_phase_effect(step, effect);
        }
    }
    step.settle();
}

} // namespace sandtable::rules
