#include "turns.hpp"
#include "activation.hpp"
#include "events.hpp"
#include "owed.hpp"
#include "phases.hpp"
#include "reform.hpp"
#include "rules/actions/old_photographs.hpp"
#include "rules/actions/perform.hpp"
#include "rules/contact/fights.hpp"
#include "rules/movement/excuses.hpp"
#include "rules/movement/leaving.hpp"
#include "rules/orders/orders.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"
#include "stages.hpp"
#include "states.hpp"
#include "victory.hpp"

namespace sandtable::rules {
namespace {

/// Clears the brigade of each unit that is out of it, until the rest are sound. Answers who left, and why.
std::vector<std::pair<std::string, Message>> break_brigades(const Ruleset& ruleset, Battle& battle) {
    std::vector<std::pair<std::string, Message>> left;
    for (bool changed = ruleset.brigade && ruleset.brigade->breaks_for_good; changed;) {
        Survey survey(ruleset, battle);
        judge_brigades(survey);
        std::map<std::size_t, Message> leaving;
        for (const Finding& finding : survey.report.findings) {
            if (is_accepted(battle, finding) ||
                (is_gap(finding) && is_closing_up(*battle.piece(finding.subjects.front()), finding))) {
                continue;
            }
            const std::string& subject = finding.subjects.front();
            if (finding.code == code::brigade_gap) {
                leaving.emplace(survey.unit_numbers.at(subject), finding.message);
            } else if (finding.code == code::brigade_leader_gap || finding.code == code::brigade_too_small ||
                       finding.code == code::brigade_mix) {
                for (const std::size_t member : survey.report.characters[*battle.character_index(subject)].members) {
                    leaving.emplace(member, finding.message);
                }
            }
        }
        for (const auto& [number, reason] : leaving) {
            Unit& unit = battle.units[number].edit();
            left.emplace_back(unit.id, messages::leave_for_good(unit, battle.label_of(unit.brigade), reason));
            unit.brigade.clear();
        }
        changed = !leaving.empty();
    }
    return left;
}

/// Takes away the time to close up from the pieces for which it is over.
template <class T>
void end_reprieves(std::vector<Shared<T>>& pieces, const std::function<bool(const Piece&)>& is_over) {
    for (auto& piece : pieces) {
        if (piece->trail.closing_up && is_over(*piece)) {
            piece.edit().trail.closing_up.reset();
        }
    }
}

/// Time to close a gap ends with the turn that was given for it, or once it has been closed.
void end_reprieves(Step& step, bool turn_ends) {
    std::optional<Survey> survey;
    const Battle before = step.battle;
    const auto is_over = [&](const Piece& piece) {
        if (!survey) {
            judge_brigades(survey.emplace(step.ruleset, before));
        }
        return (turn_ends && piece.trail.closing_up->until_turn <= before.turn) ||
               std::ranges::none_of(survey->report.findings, [&](const Finding& finding) {
                   return is_gap(finding) && finding.subjects.front() == piece.id;
               });
    };
    end_reprieves(step.battle.units, is_over);
    end_reprieves(step.battle.characters, is_over);
}

void complete_reforms(Step& step, Moment moment) {
    for (auto& unit : step.battle.units) {
        if (unit->this_turn.reform_completes == moment) {
            complete_reform(step, unit.edit());
        }
    }
}

/// What the umpire accepted once does not excuse the same fault made afresh in a later turn.
void forget_spent_acceptances(Step& step) {
    if (step.battle.accepted.empty()) {
        return;
    }
    const Report report = check(step.ruleset, step.battle);
    std::erase_if(step.battle.accepted, [&](const Acceptance& each) {
        return report.unlisted() == 0 && std::ranges::count(report.findings, each.key, &Finding::key) == 0;
    });
}

void forget_turn(Step& step) {
    for (auto& character : step.battle.characters) {
        if (character->move_spent > 0) {
            character.edit().move_spent = 0;
            character.edit().moved_alone = false;
        }
    }
    for (auto& unit : step.battle.units) {
        if (unit->this_turn != TurnState{}) {
            unit.edit().this_turn = {};
        }
        if (step.in_battle() && !unit->orders.empty()) {
            std::erase_if(unit.edit().orders, [&](const HeldOrder& held) {
                const Order* order = step.ruleset.orders.find(held.order);
                return !order || !order->standing;
            });
        }
    }
}

/// No phase will reveal the orders there.
void reveal_in_free_play(Step& step) {
    if (!step.battle.stage) {
        for (const Subject unit : step.battle.subjects(Holder::Unit)) {
            reveal_orders(step, unit);
        }
    }
}

void begin_coming_states(Step& step) {
    for (const Holder holder : {Holder::Unit, Holder::Character, Holder::Side, Holder::Battle}) {
        for (const Subject subject : step.battle.subjects(holder)) {
            if (step.battle.record_of(subject).next_turn.empty()) {
                continue;
            }
            for (const auto& [id, coming] : std::exchange(step.battle.edit_record(subject).next_turn, {})) {
                if (const Attribute* state = step.ruleset.attributes.find(id); state && state->fit(coming.value)) {
                    set_attribute(step, subject, *state, coming.value, {.cause = coming.cause});
                }
            }
        }
    }
}

} // namespace

void end_movement(Step& step, bool turn_ends) {
    if (!step.in_battle()) {
        Step::refuse(messages::not_begun());
    }
    reveal_in_free_play(step);
    complete_reforms(step, Moment::EndOfMovement);
    settle_departures(step);
    end_fights(step);
    end_reprieves(step, turn_ends);
    for (const auto& [id, sentence] : break_brigades(step.ruleset, step.battle)) {
        step.log(sentence, {id});
    }
    step.settle();
    forget_needless_excuses(step);
    lapse_states(step, spelling(Moment::EndOfMovement));
}

void begin_next_turn(Step& step, bool sequence) {
    Battle& battle = step.battle;
    if (battle.turn == limits::whole_number) {
        Step::refuse(messages::last_turn());
    }
    forget_spent_acceptances(step);
    forget_spent_excuses(step);
    TurnRecord ended{{battle.units, battle.characters}, battle.turn};
    for (const Side& side : battle.sides) {
        if (side.record != Record()) {
            ended.sides[side.id].record = side.record;
        }
    }
    std::ranges::copy_if(battle.pictures, std::back_inserter(ended.pictures), &Picture::photograph);
    std::erase_if(battle.pictures, std::mem_fn(&Picture::photograph));
    if (step.in_battle()) {
        lapse_states(step, spelling(Moment::EndOfTurn));
    }
    forget_turn(step);
    step.flush();
    ended.log = *std::exchange(battle.log, Log{});
    battle.past_turns.emplace_back(std::move(ended));
    ++battle.turn;
    step.log(messages::turn_begins(battle.turn));
    thin_photographs(step);
    begin_coming_states(step);
    battle.stage.reset();
    if (TurnOrder& order = battle.turn_order; !order.first_next_turn.empty()) {
        order.first = std::exchange(order.first_next_turn, {});
    }
    if (const std::vector<Stage> stages = stages_of(step.ruleset, battle); sequence && !stages.empty()) {
        begin_stage(step, stages.front());
    }
}

void perform(Step& step, const act::Start& action) {
    if (step.in_battle()) {
        Step::refuse(messages::already_begun());
    }
    if (const Report report = check(step.ruleset, step.battle); !report.legal()) {
        const Finding& first = report.findings.front();
        step.forbid(messages::cannot_start(report.errors, first.message), first.citation);
    }
    begin_next_turn(step, action.sequence);
    if (!has_secret_orders(step.ruleset)) {
        reveal_in_free_play(step);
    }
}

void perform(Step& step, const act::EndMovement& /*action*/) {
    require_not_over(step);
    step.log(messages::movement_ends());
    end_movement(step);
}

void end_turn(Step& step, bool sequence) {
    const std::optional<Stage> stage = step.battle.stage;
    const std::vector<Stage> stages = stages_of(step.ruleset, step.battle);
    const auto present = stage ? std::ranges::find(stages, *stage) : stages.end();
    forget_goes(step);
    end_movement(step, true);
    for (const Subject unit : step.battle.subjects(Holder::Unit)) {
        follow_events(step, unit, true);
    }
    complete_reforms(step, Moment::EndOfTurn);
    for (auto left = present; left != stages.end(); ++left) {
        lapse_states(step, left->phase);
    }
    judge_victory(step);
    if (step.battle.victory) {
        lapse_states(step, spelling(Moment::EndOfTurn));
        forget_turn(step);
        step.battle.stage.reset();
    } else {
        begin_next_turn(step, sequence);
    }
}

void perform(Step& step, const act::EndTurn& action) {
    require_not_over(step);
    if (next_stage(step.ruleset, step.battle)) {
        step.forbid(messages::phases_left(step.ruleset.phases.name_of(step.battle.stage->phase)));
    }
    if (step.in_battle()) {
        require_nothing_owed(step);
    }
    close_stage(step);
    step.battle.turn_order.ending.reset();
    end_turn(step, step.battle.stage || action.sequence);
}

void perform(Step& step, const act::FreePlay& /*action*/) {
    if (!step.battle.stage && !step.battle.victory) {
        Step::refuse(step.in_battle() ? messages::no_sequence() : messages::not_begun());
    }
    break_off_phase(step);
    std::erase_if(step.battle.record.picks, std::mem_fn(&OwedPick::standing));
    step.log(step.with_note(messages::free_play_begins()), {}, true);
    step.battle.stage.reset();
    if (step.battle.victory) {
        step.battle.victory.reset();
        begin_next_turn(step, false);
    }
}

void perform(Step& step, const act::Accept& action) {
    auto& accepted = step.battle.accepted;
    const bool was_accepted =
        std::erase_if(accepted, [&](const Acceptance& each) { return each.key == action.key; }) > 0;
    const Report report = check(step.ruleset, step.battle);
    const auto finding = std::ranges::find(report.findings, action.key, &Finding::key);
    if (finding == report.findings.end()) {
        if (action.accept || !was_accepted) {
            Step::reject(messages::no_such_finding(action.key));
        }
        return;
    }
    if (action.accept) {
        accepted.push_back({action.key, step.note(), excess_of(*finding)});
    }
    step.log(step.with_note(action.accept ? messages::umpire_accepts(finding->message)
                                          : messages::umpire_withdraws(finding->message)),
             finding->subjects, true);
}

} // namespace sandtable::rules
