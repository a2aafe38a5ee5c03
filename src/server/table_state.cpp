#include "sandtable/server/table_state.hpp"

#include "sandtable/play/answers.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/solo.hpp"

namespace sandtable::server {
namespace {

template <class Seats>
bool holds_all(const Seats& seats, const Ids& sides) {
    return !sides.empty() && std::ranges::all_of(sides, [&](const std::string& side) { return seats.contains(side); });
}

/// Both sides' moves are made together, as they may meet.
Actions agreed_moves(const TableState& table, const play::Position& real, const play::Decision& moves) {
    const auto has_agreed = [&](const std::string& side) {
        return table.moves.contains(side) || play::is_computers(real.battle(), side);
    };
    if (table.moves.empty() || !std::ranges::all_of(moves.sides, has_agreed)) {
        return {};
    }
    play::Adjustments adjustments;
    for (const auto& [side, distances] : table.moves) {
        for (const auto& [unit, distance] : distances) {
            adjustments[unit].distance = distance;
        }
    }
    return play::propose_moves(real.game(), moves.owed, adjustments).actions;
}

} // namespace

TableState TableState::known_to(const std::string& side) const {
    if (side.empty()) {
        return *this;
    }
    TableState known = *this;
    for (Seats* seats : {&known.ready, &known.rolled_for, &known.rolled_in_phase_for}) {
        std::erase_if(*seats, [&](const std::string& each) { return each != side; });
    }
    const auto is_anothers = [&](const auto& each) { return each.first != side; };
    std::erase_if(known.moves, is_anothers);
    std::erase_if(known.answered_at, is_anothers);
    known.umpire_leads = has_umpire();
    known.joined.clear();
    known.in_hand = {};
    return known;
}

play::Automation TableState::automation(const Battle& battle, play::Seed seed) const {
    const Ids people = play::peoples_sides(battle);
    Seats for_now = rolled_in_phase_for;
    for_now.insert(rolled_for.begin(), rolled_for.end());
    const bool always = rolled_for.contains({}) || holds_all(rolled_for, people);
    const bool the_rest =
        rolled_in_phase_for.contains({}) || (!rolled_in_phase_for.empty() && holds_all(for_now, people));
    return {.rolls = always || the_rest,
            .moves = !asks_before_moves,
            .chooses = the_rest,
            .one_phase = !always,
            .rolls_hidden = true,
            .rolls_for = {rolled_for.begin(), rolled_for.end()},
            .rolls_in_phase_for = {rolled_in_phase_for.begin(), rolled_in_phase_for.end()},
            .in_hand = in_hand,
            .seed = seed};
}

Actions TableState::actions_due(const play::Position& real, play::Seed seed) const {
    using Kind = play::Decision::Kind;
    const std::vector<play::Decision> all = play::decisions(real);
    const play::Decision next = play::next_decision(real.battle(), all, in_hand);
    play::Automation wanted = automation(real.battle(), seed);
    if (!has_umpire() && holds_all(ready, play::sides_to_finish(real.battle())) &&
        play::waits_for_sides_to_finish(real.game(), all)) {
        wanted = TableState{.rolled_for = rolled_for, .asks_before_moves = asks_before_moves}.automation(real.battle(),
                                                                                                         seed);
        // The sides have been shown what is wrong with a deployment, and have agreed to play it as it stands.
        const bool is_let_stand = real.battle().turn == 0 && !real.report().legal();
        Actions onward = going_on_as_ordered(real);
        return play::with_what_follows(real, is_let_stand ? forced(std::move(onward)) : onward, wanted);
    }
    if (const Actions agreed = next.kind == Kind::Moves ? agreed_moves(*this, real, next) : Actions();
        !agreed.empty()) {
        wanted.in_hand = {real.battle().id_of(next.owed.front().subject)};
        return play::with_what_follows(real, agreed, wanted);
    }
    // Unless somebody has asked for dice to be rolled, whoever has just acted in the window rolls for what is hidden.
    wanted.rolls_hidden = !rolled_for.empty() || !rolled_in_phase_for.empty();
    const bool is_rolled = (next.kind == Kind::Tests && play::rolls_unasked(real, next.owed.front(), wanted)) ||
                           (next.kind == Kind::Draw && wanted.rolls) || (next.waits() && wanted.chooses);
    return is_rolled ? play::with_what_follows(real, {}, wanted) : Actions();
}

Actions going_on_as_ordered(const play::Position& real) {
    Actions skips;
    for (const play::Decision& decision : play::decisions(real)) {
        if (decision.kind == play::Decision::Kind::Orders) {
            std::ranges::move(play::skipping(real.battle(), decision.owed), std::back_inserter(skips));
        }
    }
    return play::going_on(real.game(), skips);
}

} // namespace sandtable::server
