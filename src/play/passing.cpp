#include "sandtable/play/passing.hpp"

#include "moves/rehearsal.hpp"

namespace sandtable::play {
namespace {

void pass_on(Rehearsal& rehearsal, bool heeds_players) {
    const auto is_empty = [&] {
        return rules::owed_now(rehearsal.ruleset(), rehearsal.battle(), rehearsal.report()).empty() &&
               !(heeds_players &&
                 rules::waits_for_players(rehearsal.ruleset(), rehearsal.battle(), rehearsal.report()));
    };
    bool passed = true;
    while (passed && !is_last_stage(rehearsal.ruleset(), rehearsal.battle()) && is_empty()) {
        passed = rehearsal.attempt({{act::NextPhase{}}}).empty();
    }
}

} // namespace

bool is_last_stage(const Ruleset& ruleset, const Battle& battle) {
    const std::vector<Stage> stages = rules::stages_of(ruleset, battle);
    return !battle.stage || stages.end() - std::ranges::find(stages, *battle.stage) <= 1;
}

Actions passing_empty_phases(const Game& game, Actions first) {
    Rehearsal rehearsal(game);
    if (!rehearsal.attempt(first).empty()) {
        return first;
    }
    pass_on(rehearsal, true);
    return rehearsal.actions();
}

Actions ending_turn(const Game& game) {
    Rehearsal rehearsal(game);
    pass_on(rehearsal, false);
    const bool ends = rehearsal.attempt({{act::EndTurn{}}}).empty();
    return passing_empty_phases(game, ends ? rehearsal.actions() : Actions{{act::EndTurn{}}});
}

} // namespace sandtable::play
