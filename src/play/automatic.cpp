#include "sandtable/play/automatic.hpp"

#include "draft.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::play {
namespace {

Actions accepted_answer(const Position& position, const Decision& decision, Seed seed) {
    Reply reply = actions_for(position, decision, {}, seed);
    return std::holds_alternative<Actions>(reply) ? std::get<Actions>(std::move(reply)) : Actions();
}

Actions passing_unasked(const Position& position) {
    if (!position.battle().stage || is_last_stage(position.ruleset(), position.battle()) ||
        waits_for_players(position)) {
        return {};
    }
    const Actions actions = going_on(position.game());
    return warnings_before(position.game(), actions).empty() ? actions : Actions();
}

/// A card is drawn as dice are rolled, and a choice is made if there is none to make.
bool is_picked_unasked(const Position& position, const rules::Owed& owed, const Automation& automation) {
    if (has_open_go(position.game())) {
        return false;
    }
    if (owed.kind == rules::Owed::Kind::Draw) {
        return automation.rolls || automation.chooses;
    }
    return !owed.optional && rules::alternatives_of(position, owed).size() == 1;
}

/// The next thing that needs nobody; empty if there is none.
Actions next_unasked(const Position& position, Automation& automation) {
    Decision next = next_decision(position.battle(), decisions(position), automation.in_hand);
    if (next.kind == Decision::Kind::GoOn) {
        return automation.passes ? passing_unasked(position) : Actions();
    }
    if (next.owed.empty() || next.kind == Decision::Kind::Orders) {
        return {};
    }
    const rules::Owed first = next.owed.front();
    if (next.kind == Decision::Kind::Choice || next.kind == Decision::Kind::Draw) {
        return is_picked_unasked(position, first, automation) ? accepted_answer(position, next, automation.seed)
                                                              : Actions();
    }
    if (next.waits() && !automation.chooses && position.battle().id_of(first.subject) != automation.in_hand.piece) {
        return {};
    }
    if (next.kind == Decision::Kind::Moves) {
        const bool unasked = first.kind == rules::Owed::Kind::Arrival ? automation.chooses : automation.moves;
        return unasked ? accepted_answer(position, next, automation.seed) : Actions();
    }
    next.owed = {first};
    automation.in_hand.test = first.id;
    return automation.rolls || !test_card(position, first).sheet.needs_dice
               ? accepted_answer(position, next, automation.seed)
               : Actions();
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
