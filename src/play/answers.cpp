#include "sandtable/play/answers.hpp"

#include "draft.hpp"

#include "sandtable/model/messages/picks.hpp"
#include "sandtable/model/messages/play.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::play {
namespace {

using rules::Owed;

Ids ids_of(const Battle& battle, const std::vector<Owed>& owed) {
    Ids ids(owed.size());
    std::ranges::transform(owed, ids.begin(), [&](const Owed& each) { return battle.id_of(each.subject); });
    return ids;
}

/// Each test is added up on the table that those before it leave, and one that they make needless is left out.
std::optional<Refusal> take_tests(Draft& draft, const Decision& decision, const Answer& answer, Seed seed) {
    const Ids takers = ids_of(draft.battle(), decision.owed);
    for (std::size_t i = 0; i < decision.owed.size(); ++i) {
        const std::optional<Owed> owed =
            i == 0 ? decision.owed[i] : still_owed(takers[i], decision.owed[i], draft.position());
        if (!owed) {
            continue;
        }
        const TestAnswer given = answer.tests.contains(i) ? answer.tests.at(i) : TestAnswer();
        act::Test test{takers[i], {}, owed->id, given.target.empty() ? owed->target : given.target};
        test.roll = given.roll ? *given.roll : act::Roll{.dice = throw_for(seed, draft.position(), test)};
        if (std::optional<Refusal> refusal = draft.add(Action{std::move(test)})) {
            const Message why =
                given.roll ? Message() : test_card(draft.position(), *owed, given.target).why_not_rolled;
            return why.empty() ? refusal : Refusal{why};
        }
    }
    return std::nullopt;
}

std::optional<Refusal> make_proposed_moves(Draft& draft, const Decision& decision, const Answer& answer) {
    Draft::Mark start = draft.mark();
    for (const ProposedMove& move : make_moves(draft, decision.owed, answer.moves)) {
        if ((move.has_distance && !move.distance) || draft.actions().size() == start.actions) {
            draft.go_back(std::move(start));
            return Refusal{messages::cannot_propose(draft.battle().label_of(move.pieces.front()), move.task,
                                                    lacking(move.blanks).then(move.note))};
        }
    }
    return std::nullopt;
}

std::optional<Refusal> do_what_is_allowed(Draft& draft, const std::string& side, Actions actions, Seed seed) {
    const std::optional<Stage> stage = draft.battle().stage;
    for (const auto& unit : draft.battle().units) {
        if (unit->side == side && is_free_to_act(draft.game(), *unit)) {
            actions.push_back({act::Skip{unit->id, std::string(rules::rest_of_phase)}});
        }
    }
    for (Action& action : actions) {
        if (draft.battle().stage != stage) {
            break;
        }
        auto* test = std::get_if<act::Test>(&action.what);
        if (test && draft.battle().unit(test->id) && draft.battle().piece(test->target)) {
            test->roll.dice = throw_for(seed, draft.position(), *test);
        }
        draft.add(std::move(action));
    }
    return std::nullopt;
}

const rules::Alternative& card_by_chance(const rules::Alternatives& cards, Dice dice) {
    int count = 0;
    for (const rules::Alternative& card : cards) {
        count += card.count;
    }
    int place = dice.roll(count);
    return *std::ranges::find_if(cards, [&](const rules::Alternative& card) { return (place -= card.count) <= 0; });
}

std::optional<Refusal> make_pick(Draft& draft, const Owed& owed, const Answer& answer, Seed seed) {
    const Position& position = draft.position();
    const Battle& battle = position.battle();
    if (answer.pick) {
        return draft.add(rules::taking(battle, owed, *answer.pick));
    }
    const rules::Alternatives all = rules::alternatives_of(position, owed);
    if (owed.kind == Owed::Kind::Draw && all.empty()) {
        return Refusal{messages::no_card_due(rules::name_of_owed(position.ruleset(), owed))};
    }
    if (owed.kind == Owed::Kind::Draw) {
        return draft.add(rules::taking(battle, owed, card_by_chance(all, dice_for(seed, battle, owed))));
    }
    if (owed.optional) {
        return draft.add(rules::skipping(battle, owed));
    }
    if (all.size() == 1) {
        return draft.add(rules::taking(battle, owed, all.front()));
    }
    return Refusal{messages::must_make_choice(owed.message)};
}

std::optional<Refusal> give_answered_orders(Draft& draft, const Decision& decision, const Answer& answer) {
    const Ids asked = ids_of(draft.battle(), decision.owed);
    Actions given;
    for (const auto& [unit, orders] : answer.orders) {
        std::ranges::move(giving({unit}, orders), std::back_inserter(given));
    }
    if (std::optional<Refusal> refusal = draft.add(given)) {
        return refusal;
    }
    // Giving some orders may end the need for others, so those who go without are found afterwards.
    std::vector<Owed> without;
    for (const Decision& left : draft.decisions()) {
        if (left.kind == Decision::Kind::Orders && left.sides == decision.sides) {
            std::ranges::copy_if(left.owed, std::back_inserter(without),
                                 [&](const Owed& each) { return has(asked, draft.battle().id_of(each.subject)); });
        }
    }
    return draft.add(skipping(draft.battle(), without));
}

} // namespace

std::optional<Refusal> settle(Draft& draft, const Decision& decision, const Answer& answer, Seed seed) {
    switch (decision.kind) {
    case Decision::Kind::Tests:
        return take_tests(draft, decision, answer, seed);
    case Decision::Kind::Moves:
        return make_proposed_moves(draft, decision, answer);
    case Decision::Kind::Orders:
        return give_answered_orders(draft, decision, answer);
    case Decision::Kind::Choice:
    case Decision::Kind::Draw:
        return make_pick(draft, decision.owed.front(), answer, seed);
    case Decision::Kind::GoOn:
        return decision.sides.empty() ? go_on(draft)
                                      : do_what_is_allowed(draft, decision.sides.front(), answer.actions, seed);
    case Decision::Kind::Over:
        return Refusal{messages::battle_is_over(decision.title)};
    case Decision::Kind::Wait:
    case Decision::Kind::Stuck:
        break;
    }
    return Refusal{decision.title};
}

Reply actions_for(const Position& position, const Decision& decision, const Answer& answer, Seed seed) {
    Draft draft(position);
    if (std::optional<Refusal> refusal = settle(draft, decision, answer, seed)) {
        return *refusal;
    }
    return draft.actions();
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

std::optional<Owed> still_owed(const std::string& id, const Owed& owed, const Position& now) {
    const std::optional<Subject> subject = now.battle().subject(id, owed.subject.holder);
    const Test* test = owed.kind == Owed::Kind::Test ? now.ruleset().tests.find(owed.id) : nullptr;
    std::vector<Owed> all;
    try {
        all = !subject ? all : test ? rules::tests_owed_by(now, *subject) : rules::owed_now(now);
    } catch (const expr::Error&) {
        return std::nullopt; // The next decision says which rule fails.
    }
    std::erase_if(
        all, [&](const Owed& each) { return each.subject != subject || each.kind != owed.kind || each.id != owed.id; });
    if (const auto same = std::ranges::find(all, owed.target, &Owed::target); same != all.end()) {
        return *same;
    }
    return all.empty() || (test && test->each_target) ? std::nullopt : std::optional(all.front());
}

} // namespace sandtable::play
