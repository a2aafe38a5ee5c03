#include "sandtable/play/answers.hpp"

#include "draft.hpp"

#include "sandtable/model/messages/picks.hpp"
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
        } else {
            card.test.roll.dice = throw_for(seed, draft.position(), card.test);
        }
        if (std::optional<Refusal> refusal = draft.add({{card.test}})) {
            return *refusal;
        }
    }
    return draft.actions();
}

Reply making_moves(const Position& position, const Decision& decision, const Answer& answer) {
    Proposal proposal = propose_moves(position.game(), decision.owed, answer.moves);
    for (const ProposedMove& move : proposal.moves) {
        if ((move.has_distance && !move.distance) || proposal.actions.empty()) {
            return Refusal{messages::cannot_propose(position.battle().label_of(move.pieces.front()), move.task,
                                                    lacking(move.blanks).then(move.note))};
        }
    }
    return std::move(proposal.actions);
}

const rules::Alternative& card_by_chance(const rules::Alternatives& cards, Dice dice) {
    int count = 0;
    for (const rules::Alternative& card : cards) {
        count += card.count;
    }
    int place = dice.roll(count);
    return *std::ranges::find_if(cards, [&](const rules::Alternative& card) { return (place -= card.count) <= 0; });
}

Reply picking(const Position& position, const Owed& owed, const Answer& answer, Seed seed) {
    const Battle& battle = position.battle();
    if (answer.pick) {
        return accepted(position, {rules::taking(battle, owed, *answer.pick)});
    }
    const rules::Alternatives all = rules::alternatives_of(position, owed);
    if (owed.kind == Owed::Kind::Draw && all.empty()) {
        return Refusal{messages::no_card_due(rules::name_of_owed(position.ruleset(), owed))};
    }
    if (owed.kind == Owed::Kind::Draw) {
        return accepted(position, {rules::taking(battle, owed, card_by_chance(all, dice_for(seed, battle, owed)))});
    }
    if (owed.optional) {
        return accepted(position, {rules::skipping(battle, owed)});
    }
    if (all.size() == 1) {
        return accepted(position, {rules::taking(battle, owed, all.front())});
    }
    return Refusal{messages::must_make_choice(owed.message)};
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
        return making_moves(position, decision, answer);
    case Decision::Kind::Orders:
        return giving_orders(position, decision, answer);
    case Decision::Kind::Choice:
    case Decision::Kind::Draw:
        return picking(position, decision.owed.front(), answer, seed);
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
