#include "sandtable/play/automatic.hpp"

#include "play/draft.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"

namespace sandtable::play {
namespace {

Actions accepted_answer(const Position& position, const Decision& decision, Seed seed) {
    Reply reply = actions_for(position, decision, {}, seed);
    return std::holds_alternative<Actions>(reply) ? std::get<Actions>(std::move(reply)) : Actions();
}

Actions passing_unasked(const Position& position) {
    const Battle& battle = position.battle();
    if (!battle.stage || is_last_stage(position.ruleset(), battle) ||
        (!is_computers_stage(battle) && waits_for_players(position))) {
        return {};
    }
    const Actions actions = going_on(position.game());
    return warnings_for_people(position.game(), actions).empty() ? actions : Actions();
}

bool has_persons_open_go(const Game& game) {
    const Battle& battle = game.battle;
    return has_open_go(game) && std::ranges::any_of(battle.all_subjects(), [&](Subject each) {
               return battle.record_of(each).active && !is_computers(battle, battle.side_of(each));
           });
}

/// A card is drawn as dice are rolled, and a choice is made if there is none to make.
bool is_picked_unasked(const Position& position, const rules::Owed& owed, bool draws) {
    if (has_persons_open_go(position.game())) {
        return false;
    }
    if (owed.kind == rules::Owed::Kind::Draw) {
        return draws;
    }
    return !owed.optional && rules::alternatives_of(position, owed).size() == 1;
}

/// The computer rolls first, so that a person is asked only for his own dice, and for what only the book can tell.
Actions test_unasked(const Position& position, Decision tests, const Decision& computers, Automation& automation) {
    const rules::Owed first = tests.owed.front();
    automation.in_hand.test = first.id;
    for (const rules::Owed& owed : computers.owed) {
        tests.owed = {owed};
        if (Actions rolled = accepted_answer(position, tests, automation.seed); !rolled.empty()) {
            return rolled;
        }
    }
    tests.owed = {first};
    return rolls_unasked(position, first, automation) || !test_card(position, first).sheet.needs_dice
               ? accepted_answer(position, tests, automation.seed)
               : Actions();
}

/// The next thing that needs nobody; empty if there is none.
Actions next_unasked(const Position& position, Automation& automation) {
    const std::vector<Decision> waiting = decisions(position);
    const auto is_computers_turn = [&](const Decision& free) {
        return is_computers(position.battle(), free.sides.front());
    };
    if (std::ranges::any_of(free_decisions(position.game(), waiting), is_computers_turn)) {
        return {};
    }
    const Decision next = next_decision(position.battle(), waiting, automation.in_hand);
    if (next.kind == Decision::Kind::GoOn) {
        return passing_unasked(position);
    }
    if (next.owed.empty() || next.kind == Decision::Kind::Orders) {
        return {};
    }
    const rules::Owed& first = next.owed.front();
    const Decision computers = computers_part(position.battle(), next);
    const bool is_own = !computers.owed.empty();
    if (next.kind == Decision::Kind::Choice || next.kind == Decision::Kind::Draw) {
        const bool draws =
            automation.rolls || automation.chooses || (is_own && computers.owed.size() == next.owed.size());
        return is_picked_unasked(position, first, draws) ? accepted_answer(position, next, automation.seed) : Actions();
    }
    if (next.waits() && !is_own && !automation.chooses &&
        position.battle().id_of(first.subject) != automation.in_hand.piece) {
        return {};
    }
    if (next.kind == Decision::Kind::Tests) {
        return test_unasked(position, next, computers, automation);
    }
    const bool unasked = first.kind == rules::Owed::Kind::Arrival ? automation.chooses : automation.moves;
    const Actions all = unasked ? accepted_answer(position, next, automation.seed) : Actions();
    return all.empty() && is_own ? accepted_answer(position, computers, automation.seed) : all;
}

} // namespace

Decision next_decision(const Battle& battle, const std::vector<Decision>& decisions, const InHand& in_hand) {
    const Decision& front = decisions.front();
    const std::optional<Subject> own = battle.subject(in_hand.piece);
    if (front.waits() || front.kind == Decision::Kind::Choice) {
        for (const Decision& decision : decisions) {
            if (own && (front.waits() || (decision.kind == front.kind && !decision.waits())) &&
                !decision.part_of(*own).owed.empty()) {
                return decision.part_of(*own);
            }
        }
        return front.part_of(front.owed.front().subject);
    }
    const auto same = std::ranges::find_if(decisions, [&](const Decision& each) {
        return each.kind == Decision::Kind::Tests && !each.waits() && each.owed.front().id == in_hand.test;
    });
    return same == decisions.end() ? front : *same;
}

Decision computers_part(const Battle& battle, Decision decision) {
    if (!has_computer(battle) || !peoples_sides(battle).empty()) {
        std::erase_if(decision.owed,
                      [&](const rules::Owed& each) { return !is_computers(battle, battle.side_of(each.subject)); });
    }
    return decision;
}

bool is_computers_stage(const Battle& battle) {
    return battle.stage && has_computer(battle) &&
           (is_computers(battle, battle.stage->acting) || peoples_sides(battle).empty());
}

bool rolls_unasked(const Position& position, const rules::Owed& test, const Automation& automation) {
    const Piece* taker = position.battle().piece_at(test.subject);
    if (automation.rolls || (automation.rolls_hidden && taker && taker->hidden)) {
        return true;
    }
    if (automation.rolls_for.empty() && automation.rolls_in_phase_for.empty()) {
        return false;
    }
    const std::string side = side_to_throw(position, test);
    return has(automation.rolls_for, side) || has(automation.rolls_in_phase_for, side);
}

Actions with_what_follows(const Position& position, const Actions& first, Automation automation,
                          const Progress& progress) {
    constexpr int most_steps = 2'000; // Rules can be written whose tests call for each other without end.
    Draft draft(position);
    if (!first.empty() && draft.add(first)) {
        return first;
    }
    for (int step = 0; step < most_steps; ++step) {
        progress(step / (step + 20.0));
        if (draft.battle().stage != position.battle().stage) {
            automation.rolls = automation.rolls && !automation.one_phase;
            automation.chooses = false;
            automation.rolls_in_phase_for.clear();
        }
        const std::optional<Stage> stage = draft.battle().stage;
        const Actions next = next_unasked(draft.position(), automation);
        if (next.empty() || draft.add(next)) {
            break;
        }
        if (draft.battle().stage != stage) {
            automation.in_hand = {};
        }
    }
    return draft.actions();
}

} // namespace sandtable::play
