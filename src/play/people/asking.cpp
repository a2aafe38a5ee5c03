#include "sandtable/play/asking.hpp"

#include "sandtable/model/messages/asking.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"

namespace sandtable::play {
namespace {

Decision waiting_for(const Battle& battle, const Ids& sides, const Message& subject = {}) {
    std::vector<std::string> names;
    std::ranges::transform(sides, std::back_inserter(names),
                           [&](const std::string& id) { return battle.side(id)->label(); });
    const Message waiting = names.empty() ? messages::waiting_for_umpire() : messages::waiting_for(list_of(names));
    return {Decision::Kind::Wait, subject.empty() ? waiting : messages::waiting_in(subject, waiting), {}, sides};
}

/// Takes out what a side need not wait for, and could not without learning of it: the tests of pieces that it cannot
/// see, and the orders that are given at the same time as its own. If nothing else is owed, those tests stay.
void pass_over_secrets(std::vector<Decision>& all, const std::string& side, const Battle& view, const Game& real) {
    if (takes_orders(real)) {
        std::erase_if(all, [&](const Decision& each) {
            return each.kind == Decision::Kind::Orders && each.sides.front() != side;
        });
    }
    std::vector<Decision> seen = all;
    std::erase_if(seen, [&](Decision& each) {
        std::erase_if(each.owed, [&](const rules::Owed& owed) {
            return owed.kind == rules::Owed::Kind::Test && real.battle.piece_at(owed.subject) &&
                   !view.piece(real.battle.id_of(owed.subject));
        });
        return each.kind == Decision::Kind::Tests && each.owed.empty();
    });
    if (takes_orders(real) || (!seen.empty() && seen.front().kind == Decision::Kind::Tests)) {
        all = std::move(seen);
    }
}

/// For what the whole battle owes, it is whoever is in the middle of a go that the answer would end, or else anyone.
Ids sides_to_answer(const Position& real, const Decision& next) {
    const Battle& battle = real.battle();
    const rules::Owed& first = next.owed.front();
    const Decision computers = computers_part(battle, next);
    const bool is_computers_alone = computers.owed.size() == next.owed.size();
    if (is_computers(battle, battle.side_of(first.subject)) &&
        (next.kind == Decision::Kind::Tests ? !test_card(real, first).why_not_rolled.empty()
                                            : next.kind == Decision::Kind::Moves && is_computers_alone &&
                                                  std::holds_alternative<Refusal>(actions_for(real, next, {}, 0)))) {
        return peoples_sides(battle); // Only the book can tell, and the computer has none.
    }
    if (next.kind == Decision::Kind::Moves && first.kind != rules::Owed::Kind::Arrival && !next.waits()) {
        return next.sides;
    }
    if (first.subject != whole_battle) {
        return {next.kind == Decision::Kind::Tests ? side_to_throw(real, first) : battle.side_of(first.subject)};
    }
    for (const Subject each : has_open_go(real.game()) ? battle.all_subjects() : std::vector<Subject>()) {
        if (each != whole_battle && battle.record_of(each).active && !is_computers(battle, battle.side_of(each))) {
            return {battle.side_of(each)};
        }
    }
    return peoples_sides(battle);
}

} // namespace

Ids sides_to_finish(const Battle& battle) {
    const std::string acting = battle.stage ? battle.stage->acting : "";
    Ids sides = peoples_sides(battle);
    if (has(sides, acting)) {
        return {acting};
    }
    return sides;
}

bool waits_for_sides_to_finish(const Game& game, const std::vector<Decision>& all) {
    return std::ranges::all_of(all, [&](const Decision& each) {
        if (each.kind == Decision::Kind::Orders) {
            return takes_orders(game) && !is_computers(game.battle, each.sides.front());
        }
        return each.kind == Decision::Kind::GoOn ||
               (takes_orders(game) && !each.owed.empty() && each.owed.front().optional);
    });
}

std::string side_to_throw(const Position& position, const rules::Owed& owed) {
    const Battle& battle = position.battle();
    const Piece* taker = battle.piece_at(owed.subject);
    if (position.ruleset().tests.find(owed.id)->stages.empty() || (taker && taker->hidden)) {
        return battle.side_of(owed.subject);
    }
    const std::string& thrower = battle.side_of(test_card(position, owed).sheet.thrower);
    return is_computers(battle, thrower) ? battle.side_of(owed.subject) : thrower;
}

Decision question_for(const std::string& side, const Battle& view, const Position& real, std::vector<Decision> all,
                      const InHand& in_hand) {
    using Kind = Decision::Kind;
    const Battle& battle = real.battle();
    if (all.front().kind == Kind::Over) {
        return all.front();
    }
    if (all.front().kind == Kind::Stuck) { // The failing rule may be about anything.
        return {Kind::Stuck, messages::stuck_for_players()};
    }
    if (is_computers(battle, side)) {
        return {Kind::Wait, messages::side_is_computers(*battle.side(side))};
    }
    pass_over_secrets(all, side, view, real.game());
    const bool may_order = takes_orders(real.game()) && has(sides_to_finish(battle), side);
    const auto as_seen = [&](Decision decision) {
        decision.owed = owed_as_seen(decision.owed, battle, view, {side});
        decision.sides = {side};
        return decision;
    };
    if (all.empty() || all.front().kind == Kind::GoOn) {
        if (!has(sides_to_finish(battle), side)) {
            return waiting_for(battle, sides_to_finish(battle));
        }
        return {may_order ? Kind::Orders : Kind::GoOn, going_on_title({real.game().ruleset, view}), {}, {side}};
    }
    if (all.front().kind == Kind::Orders) {
        const auto own = std::ranges::find_if(
            all, [&](const Decision& each) { return each.kind == Kind::Orders && each.sides.front() == side; });
        return own == all.end() ? waiting_for(battle, all.front().sides) : as_seen({Kind::Orders, {}, own->owed});
    }
    Decision next = next_decision(battle, all, in_hand);
    const Ids asked = sides_to_answer(real, next);
    if (!has(asked, side)) {
        const bool is_seen = next.kind == Kind::Tests && view.subject(battle.id_of(next.owed.front().subject));
        return waiting_for(battle, asked, is_seen ? next.title : Message());
    }
    if (next.kind != Kind::Tests) {
        std::erase_if(next.owed, [&](const rules::Owed& each) {
            const std::string& owner = battle.side_of(each.subject);
            const Unit* seen = view.unit(battle.id_of(each.subject));
            const bool is_open = seen && (each.kind == rules::Owed::Kind::Move || !seen->orders.empty());
            return each.subject != whole_battle && owner != side && !(is_computers(battle, owner) && is_open);
        });
    }
    next = as_seen(std::move(next));
    return next.owed.empty() ? waiting_for(battle, {}) : next;
}

} // namespace sandtable::play
