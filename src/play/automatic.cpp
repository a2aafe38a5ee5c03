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

/// The next thing that needs nobody; empty if there is none.
Actions next_unasked(const Position& position, Automation& automation) {
    Decision next = next_decision(position.battle(), decisions(position), automation.in_hand);
    if (next.kind == Decision::Kind::GoOn) {
        return automation.passes ? passing_unasked(position) : Actions();
    }
    if (next.kind != Decision::Kind::Tests && next.kind != Decision::Kind::Moves) {
        return {};
    }
    const rules::Owed first = next.owed.front();
    if (next.one_at_a_time && first.kind != rules::Owed::Kind::Move) {
        const std::string& piece = position.battle().id_of(first.subject);
        if (!automation.chooses && piece != automation.in_hand.piece) {
            return {};
        }
        automation.in_hand.piece = piece;
    }
    if (next.kind == Decision::Kind::Moves) {
        return automation.moves ? accepted_answer(position, next, automation.seed) : Actions();
    }
    next.owed = {first};
    automation.in_hand.test = first.id;
    return automation.rolls || !test_card(position, first).sheet.needs_dice
               ? accepted_answer(position, next, automation.seed)
               : Actions();
}

} // namespace

Decision next_decision(const Battle& battle, const std::vector<Decision>& decisions, const InHand& in_hand) {
    if (!decisions.front().one_at_a_time) {
        const auto same = std::ranges::find_if(decisions, [&](const Decision& each) {
            return each.kind == Decision::Kind::Tests && each.owed.front().id == in_hand.test;
        });
        return same == decisions.end() ? decisions.front() : *same;
    }
    const std::optional<Subject> own = battle.subject(in_hand.piece);
    for (const Decision& decision : decisions) {
        if (own && !decision.part_of(*own).owed.empty()) {
            return decision.part_of(*own);
        }
    }
    // What the last unit has brought upon others comes before the next unit.
    const auto forced = std::ranges::find_if(decisions, [](const Decision& each) {
        return each.kind == Decision::Kind::Orders || each.owed.front().kind == rules::Owed::Kind::Move;
    });
    const Decision& first = forced == decisions.end() ? decisions.front() : *forced;
    return first.part_of(first.owed.front().subject);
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
