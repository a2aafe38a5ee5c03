#include "sandtable/play/answers.hpp"

#include "draft.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/play.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::play {
namespace {

using rules::Owed;

Reply accepted(const Position& position, Actions actions) {
    Outcome outcome = rules::apply_all(position.ruleset(), position.battle(), actions);
    if (auto* refusal = std::get_if<Refusal>(&outcome)) {
        return std::move(*refusal);
    }
    return actions;
}

/// Each test is added up on the table that those before it leave, and one that they make needless is left out.
Reply taking_tests(const Position& position, const Decision& decision, const Answer& answer, Seed seed) {
    Draft draft(position);
    for (std::size_t i = 0; i < decision.owed.size(); ++i) {
        const std::optional<Owed> owed = still_owed(position.battle(), decision.owed[i], draft.position());
        if (!owed) {
            continue;
        }
        const TestAnswer given = answer.tests.contains(i) ? answer.tests.at(i) : TestAnswer();
        TestCard card = test_card(draft.position(), *owed, given.target);
        if (given.roll) {
            card.test.roll = *given.roll;
        } else if (!card.why_not_rolled.empty()) {
            return Refusal{card.why_not_rolled};
        } else if (card.sheet.needs_dice) {
            card.test.roll.dice = throw_for(seed, draft.battle(), card.test, *card.sheet.dice);
        }
        if (std::optional<Refusal> refusal = draft.add({{card.test}})) {
            return *refusal;
        }
    }
    return draft.actions();
}

Reply making_moves(const Position& position, const Decision& decision, const Answer& answer, Seed seed) {
    std::vector<Owed> owed = decision.owed;
    if (decision.one_at_a_time) { // They go in an order that chance decides, as if by cards.
        const auto card_of = [&](const Owed& each) {
            return Dice(seed, position.battle(), position.battle().id_of(each.subject), {}).roll(limits::whole_number);
        };
        std::multimap<int, Owed> drawn;
        for (const Owed& each : owed) {
            drawn.emplace(card_of(each), each);
        }
        std::ranges::transform(drawn, owed.begin(), [](const auto& card) { return card.second; });
    }
    Proposal proposal = propose_moves(position.game(), owed, answer.moves);
    for (const ProposedMove& move : proposal.moves) {
        if ((move.has_distance && !move.distance) || proposal.actions.empty()) {
            return Refusal{messages::cannot_propose(position.battle().label_of(move.pieces.front()), move.task,
                                                    lacking(move.blanks).then(move.note))};
        }
    }
    return std::move(proposal.actions);
}

Reply giving_orders(const Position& position, const Decision& decision, const Answer& answer) {
    Actions given;
    for (const auto& [unit, orders] : answer.orders) {
        std::ranges::move(giving({unit}, orders), std::back_inserter(given));
    }
    Draft draft(position);
    if (std::optional<Refusal> refusal = draft.add(given)) {
        return *refusal;
    }
    // Giving some orders may end the need for others, so those who go without are found afterwards.
    Ids asked(decision.owed.size());
    std::ranges::transform(decision.owed, asked.begin(),
                           [&](const Owed& each) { return position.battle().id_of(each.subject); });
    std::vector<Owed> without;
    for (const Decision& left : decisions(draft.position())) {
        if (left.kind == Decision::Kind::Orders && left.sides == decision.sides) {
            std::ranges::copy_if(left.owed, std::back_inserter(without),
                                 [&](const Owed& each) { return has(asked, draft.battle().id_of(each.subject)); });
        }
    }
    if (std::optional<Refusal> refusal = draft.add(skipping(draft.battle(), without))) {
        return *refusal;
    }
    return draft.actions();
}

} // namespace

Reply actions_for(const Position& position, const Decision& decision, const Answer& answer, Seed seed) {
    switch (decision.kind) {
    case Decision::Kind::Tests:
        return taking_tests(position, decision, answer, seed);
    case Decision::Kind::Moves:
        return making_moves(position, decision, answer, seed);
    case Decision::Kind::Orders:
        return giving_orders(position, decision, answer);
    case Decision::Kind::GoOn:
        return accepted(position, going_on(position.game()));
    case Decision::Kind::Over:
        return Refusal{messages::battle_is_over(decision.title)};
    case Decision::Kind::Wait:
    case Decision::Kind::Stuck:
        break;
    }
    return Refusal{decision.title};
}

Actions giving(const Ids& units, const HeldOrders& orders) {
    Actions actions;
    for (const HeldOrder& held : orders) {
        actions.push_back({act::GiveOrder{units, held, !actions.empty()}});
    }
    return actions.empty() ? Actions{{act::GiveOrder{units}}} : actions;
}

Actions skipping(const Battle& battle, const std::vector<Owed>& owed) {
    Actions skips(owed.size());
    std::ranges::transform(owed, skips.begin(), [&](const Owed& each) { return rules::skipping(battle, each); });
    return skips;
}

std::optional<Owed> still_owed(const Battle& then, const Owed& owed, const Position& now) {
    const std::optional<Subject> subject = now.battle().subject(then.id_of(owed.subject), owed.subject.holder);
    const Test* test = owed.kind == Owed::Kind::Test ? now.ruleset().tests.find(owed.id) : nullptr;
    std::optional<Owed> at_another_target;
    for (const Decision& decision : decisions(now)) {
        for (const Owed& each : decision.owed) {
            if (each.subject != subject || each.kind != owed.kind || each.id != owed.id) {
                continue;
            }
            if (each.target == owed.target) {
                return each;
            }
            if (!at_another_target && !(test && test->each_target)) {
                at_another_target = each;
            }
        }
    }
    return at_another_target;
}

} // namespace sandtable::play
