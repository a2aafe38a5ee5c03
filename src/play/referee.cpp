#include "sandtable/play/referee.hpp"

#include "draft.hpp"
#include "sandtable/model/messages/play.hpp"
#include "sandtable/play/automatic.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/passing.hpp"

namespace sandtable::play {
namespace {

using Kind = Decision::Kind;

/// Rules can be written whose tests call for each other without end.
constexpr int most_steps_in_a_turn = 2'000;

/// Rolls each kind of test that is owed now. Those that they call for wait for the next step.
std::optional<Refusal> roll_tests(Draft& draft, const std::vector<Decision>& waiting, Seed seed) {
    for (const Decision& first : waiting) {
        if (first.kind != Kind::Tests) {
            continue;
        }
        const std::vector<Decision>& now = draft.decisions();
        const auto same = std::ranges::find_if(now, [&](const Decision& each) {
            return each.kind == Kind::Tests && each.owed.front().id == first.owed.front().id;
        });
        if (auto refusal = same == now.end() ? std::nullopt : settle(draft, Decision(*same), {}, seed)) {
            return refusal;
        }
    }
    return std::nullopt;
}

/// Makes the choices of one decision in turn, as far as they need nobody or their side has a computer player.
std::optional<Refusal> make_choices(Draft& draft, const Decision& decision, const Players& players, Seed seed,
                                    const Manner& manner) {
    const Battle then = draft.battle();
    const std::string& side = decision.sides.front();
    for (const rules::Owed& first : decision.owed) {
        const std::optional<rules::Owed> owed = draft.battle().stage == then.stage
                                                    ? still_owed(then.id_of(first.subject), first, draft.position())
                                                    : std::nullopt;
        if (!owed) {
            continue;
        }
        Decision own = decision;
        own.owed = {*owed};
        const Answer answer =
            players.contains(side) ? answer_of(*players.at(side), draft.position(), own, seed, manner) : Answer();
        const std::optional<Refusal> refusal = owed->optional && !players.contains(side)
                                                   ? Refusal{messages::must_make_choice(owed->message)}
                                                   : settle(draft, own, answer, seed);
        if (refusal) {
            return draft.actions().empty() ? refusal : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Where units act one at a time, takes one go after another until a player is needed or the phase is done.
std::optional<Refusal> take_goes(Draft& draft, Seed seed) {
    const std::pair moment(draft.battle().turn, draft.battle().stage);
    for (int step = 0; step < most_steps_in_a_turn && moment == std::pair(draft.battle().turn, draft.battle().stage);
         ++step) {
        const std::vector<Decision>& all = draft.decisions();
        InHand next_up;
        if (const Decision& front = all.front(); front.waits() && !present_phase(draft.position().game())->strict) {
            next_up.piece =
                draft.battle().id_of(dice_for(seed, draft.battle(), front.owed.front()).pick(front.owed).subject);
        }
        const Decision next = next_decision(draft.battle(), all, next_up);
        const bool begins_go = next.kind == Kind::Draw || next.waits();
        if ((next.kind != Kind::Tests && next.kind != Kind::Moves && !begins_go) ||
            (step > 0 && begins_go && has_open_go(draft.position().game()))) {
            break;
        }
        if (auto refusal = settle(draft, next, {}, seed)) {
            return step == 0 ? refusal : std::nullopt;
        }
    }
    return std::nullopt;
}

/// Has the computer's sides give their orders. It is refused only if every side that is asked is a person's.
std::optional<Refusal> give_orders(Draft& draft, const Players& players, Seed seed, const Manner& manner) {
    std::vector<std::string> people;
    for (const Side& side : std::vector(draft.battle().sides)) {
        const std::vector<Decision>& now = draft.decisions();
        const auto own = std::ranges::find_if(
            now, [&](const Decision& each) { return each.kind == Kind::Orders && has(each.sides, side.id); });
        if (own == now.end()) {
            continue;
        }
        if (!players.contains(side.id)) {
            people.push_back(side.label());
        } else if (auto refusal = settle(draft, Decision(*own),
                                         answer_of(*players.at(side.id), draft.position(), *own, seed, manner), seed)) {
            return refusal;
        }
    }
    return draft.actions().empty() ? std::optional(Refusal{messages::must_choose(list_of(people))}) : std::nullopt;
}

/// Has the computer's sides act in a phase that leaves them free. Answers whether that has called for something more.
bool act_freely(Draft& draft, const Players& players, Seed seed, const Manner& manner) {
    const std::size_t done = draft.actions().size();
    for (const Decision& decision : free_decisions(draft.game(), draft.decisions())) {
        if (const auto player = players.find(decision.sides.front()); player != players.end()) {
            std::ignore =
                settle(draft, decision, answer_of(*player->second, draft.position(), decision, seed, manner), seed);
        }
    }
    if (draft.actions().size() == done) {
        return false;
    }
    const Kind next = draft.decisions().front().kind;
    return next != Kind::GoOn && next != Kind::Draw;
}

/// Going on stops at the last phase of a turn, for people to end it. If that is empty too, this ends it.
std::optional<Refusal> go_to_next_step(Draft& draft, const Decision& decision, Seed seed) {
    const int turn = draft.battle().turn;
    if (auto refusal = settle(draft, decision, {}, seed)) {
        return refusal;
    }
    const Decision next = draft.decisions().front();
    const bool is_empty =
        draft.battle().turn == turn && next.kind == Kind::GoOn && !waits_for_players(draft.position());
    return is_empty ? settle(draft, next, {}, seed) : std::nullopt;
}

} // namespace

std::optional<Refusal> take_step(Draft& draft, const Players& players, Seed seed, const Manner& manner) {
    if (act_freely(draft, players, seed, manner)) {
        return std::nullopt;
    }
    const std::vector<Decision> waiting = draft.decisions();
    const Kind kind = waiting.front().kind;
    if (const Phase* phase = present_phase(draft.position().game());
        phase && phase->one_at_a_time && (kind == Kind::Tests || kind == Kind::Moves || kind == Kind::Draw)) {
        return take_goes(draft, seed);
    }
    switch (kind) {
    case Kind::Choice:
        return make_choices(draft, waiting.front(), players, seed, manner);
    case Kind::Tests:
        return roll_tests(draft, waiting, seed);
    case Kind::Orders:
        return give_orders(draft, players, seed, manner);
    case Kind::GoOn:
        return go_to_next_step(draft, waiting.front(), seed);
    default:
        return settle(draft, waiting.front(), {}, seed);
    }
}

Answer answer_of(const Player& player, const Position& position, const Decision& decision, Seed seed,
                 const Manner& manner) {
    const std::string& side = decision.sides.front();
    const Position view = view_of(position, side);
    if (decision.kind == Kind::Choice) {
        const rules::Owed& owed = decision.owed.front();
        const std::string& id = position.battle().id_of(owed.subject);
        Decision seen = decision;
        seen.owed = {still_owed(id, owed, view).value_or(owed)};
        seen.owed.front().subject = *view.battle().subject(id, owed.subject.holder);
        Dice dice = dice_for(seed, position.battle(), owed);
        return player.answer(view, seen, dice, manner);
    }
    Dice dice(seed, view.battle(), side, {});
    if (decision.kind == Kind::GoOn) {
        return player.answer(view, decision, dice, manner);
    }
    const std::vector<Decision> asked = decisions_of(view, side);
    const auto orders = std::ranges::find(asked, Kind::Orders, &Decision::kind);
    return orders == asked.end() ? Answer() : player.answer(view, *orders, dice, manner);
}

Reply proceed(const Position& position, const Players& players, Seed seed, const Manner& manner) {
    Draft draft(position);
    if (std::optional<Refusal> refusal = take_step(draft, players, seed, manner)) {
        return *refusal;
    }
    return draft.actions();
}

PlayedOut play_out(Position position, const Players& players, Seed seed, const PlayOutOptions& options) {
    const Manner manner{.explains = options.explains, .hurry = options.stop};
    Draft draft(std::move(position));
    Battle before;
    int steps = 0;
    while (!draft.battle().victory && draft.battle().turn <= options.last_turn && !options.stop.stop_requested()) {
        const int turn = draft.battle().turn;
        if (options.on_step) {
            before = draft.position().mark().battle;
        }
        std::optional<Refusal> refusal = ++steps > most_steps_in_a_turn
                                             ? Refusal{messages::not_finished(most_steps_in_a_turn)}
                                             : take_step(draft, players, seed, manner);
        if (refusal) {
            return {draft.game(), std::move(refusal)};
        }
        if (options.on_step) {
            options.on_step({before, draft.actions(), draft.uses(), draft.position()});
        }
        steps = draft.battle().turn == turn ? steps : 0;
        draft.begin_again();
    }
    return {draft.game()};
}

} // namespace sandtable::play
