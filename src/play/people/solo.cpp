#include "sandtable/play/solo.hpp"

#include "play/draft.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/referee.hpp"

namespace sandtable::play {
namespace {

bool has_reserves_to_deploy(const Battle& battle, const Side& side) {
    const auto waits = [&](const Piece& piece) {
        return piece.side == side.id && !battle.scenario.arrival_of(piece.id);
    };
    return std::ranges::any_of(battle.units, [&](const auto& each) { return !each->on_table() && waits(*each); }) ||
           std::ranges::any_of(battle.characters,
                               [&](const auto& each) { return !each->at && !each->joined() && waits(*each); });
}

/// An army that is all in reserve, and in no brigades, is first organised.
void deploy_computers_side(Draft& draft, const std::string& side, const Manner& manner, const Progress& progress) {
    const auto is_raw = [&](const auto& unit) {
        return unit->side != side || (!unit->on_table() && unit->brigade.empty());
    };
    if (std::ranges::all_of(draft.battle().units, is_raw)) {
        const auto has_time = [&](int /*best*/, int /*bound*/) { return !manner.hurry.stop_requested(); };
        draft.add(planning::organise(view_of(draft.position(), side).game(), {side, {}, has_time}).actions);
    }
    draft.add(
        planning::deploy(view_of(draft.position(), side).game(), side, planning::Scheme::Balanced, progress).actions);
}

/// Sides give their orders together, but make their choices in turn.
std::optional<Decision> computers_question(const Game& game, const std::vector<Decision>& all) {
    const Battle& battle = game.battle;
    const auto is_own = [&](const Decision& each) {
        return !each.sides.empty() && is_computers(battle, each.sides.front());
    };
    const std::vector<Decision> free = free_decisions(game, all);
    if (const auto own = std::ranges::find_if(free, is_own); own != free.end()) {
        return *own;
    }
    if (all.front().kind == Decision::Kind::Choice && is_own(all.front())) {
        return all.front();
    }
    for (const Decision& each : all) {
        if (each.kind != Decision::Kind::Orders) {
            break;
        }
        if (is_own(each)) {
            return each;
        }
    }
    return std::nullopt;
}

/// If the rules refuse its player's answer, the side does without, so that the game goes on. False if it has no
/// question.
bool answer_computers_question(Draft& draft, Seed seed, const Manner& manner) {
    std::optional<Decision> question = computers_question(draft.game(), draft.decisions());
    if (!question) {
        return false;
    }
    if (question->kind == Decision::Kind::Choice) {
        question->owed.resize(1);
    }
    const Player& player = player_named(draft.battle().side(question->sides.front())->player);
    const Reply reply =
        actions_for(draft.position(), *question, answer_of(player, draft.position(), *question, seed, manner), seed);
    const auto* actions = std::get_if<Actions>(&reply);
    return !draft.add(actions ? *actions : skipping(draft.battle(), question->owed));
}

} // namespace

bool is_computers(const Setting& setting, std::string_view side) {
    const auto found = std::ranges::find(setting.sides, side, &Side::id);
    return found != setting.sides.end() && !found->player.empty();
}

bool has_computer(const Setting& setting) {
    return std::ranges::any_of(setting.sides, [](const Side& side) { return !side.player.empty(); });
}

Ids peoples_sides(const Setting& setting) {
    Ids ids;
    for (const Side& side : setting.sides) {
        if (side.player.empty()) {
            ids.push_back(side.id);
        }
    }
    return ids;
}

bool is_computers_go(const Position& position) {
    const Battle& battle = position.battle();
    if (!has_computer(battle)) {
        return false;
    }
    if (battle.turn == 0) {
        return std::ranges::any_of(battle.sides, [&](const Side& side) {
            return !side.player.empty() && has_reserves_to_deploy(battle, side);
        });
    }
    const std::vector<Decision> all = decisions(position);
    if (computers_question(position.game(), all)) {
        return true;
    }
    if (all.front().kind == Decision::Kind::GoOn) {
        return is_computers_stage(battle) && !is_last_stage(position.ruleset(), battle);
    }
    return !computers_part(battle, next_decision(battle, all, {})).owed.empty();
}

Actions computers_go(const Position& position, const Automation& automation, const Manner& manner,
                     const Progress& progress) {
    constexpr int most_answers = 2'000; // Rules can be written that put a choice without end.
    Draft draft(position);
    if (position.battle().turn == 0) {
        for (const Side& side : position.battle().sides) {
            if (!side.player.empty() && has_reserves_to_deploy(position.battle(), side)) {
                deploy_computers_side(draft, side.id, manner, progress);
            }
        }
        return draft.actions();
    }
    int answers = 0;
    do {
        draft.add(with_what_follows(draft.position(), {}, automation, progress));
    } while (++answers < most_answers && answer_computers_question(draft, automation.seed, manner));
    return draft.actions();
}

Actions suggested_orders(const Position& position, const std::string& side, Seed seed, const Manner& manner) {
    const bool is_hard = std::ranges::count(position.battle().sides, "veteran", &Side::player) > 0;
    const Answer answer = answer_of(player_named(is_hard ? "veteran" : "novice"), position,
                                    {.kind = Decision::Kind::Orders, .sides = {side}}, seed, manner);
    return giving_where_legal(view_of(position, side), answer.orders);
}

} // namespace sandtable::play
