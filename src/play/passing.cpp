#include "sandtable/play/passing.hpp"

#include "draft.hpp"
#include "sandtable/model/messages/play.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::play {
namespace {

/// Ends each phase that owes nothing, as far as the last of the turn or one for which `stays` holds.
void pass_phases(Draft& draft, const std::function<bool(const Position&)>& stays) {
    constexpr int most_passed = 200; // A phase can be written that is played again without end.
    for (int passed = 0; passed < most_passed && !is_last_stage(draft.position().ruleset(), draft.battle()); ++passed) {
        const bool owes = draft.decisions().front().kind != Decision::Kind::GoOn;
        if (owes || stays(draft.position()) || draft.add(Action{act::NextPhase{}})) {
            return;
        }
    }
}

Action step_onward(const Game& game) {
    if (game.battle.turn == 0) {
        return {act::Start{!game.ruleset->phases.empty()}};
    }
    return game.battle.stage ? Action{act::NextPhase{}} : Action{act::EndTurn{}};
}

/// Adds the actions, and then passes the empty phases.
Actions followed_by(Draft& draft, const Actions& more) {
    Actions actions = draft.actions();
    if (draft.add(more)) {
        actions.insert(actions.end(), more.begin(), more.end());
        return actions;
    }
    pass_phases(draft, play::waits_for_players);
    return draft.actions();
}

} // namespace

bool is_last_stage(const Ruleset& ruleset, const Battle& battle) {
    try {
        return !rules::next_stage(ruleset, battle);
    } catch (const expr::Error&) {
        return true; // Going on is refused, with the rule that fails.
    }
}

bool waits_for_players(const Position& position) {
    try {
        return rules::phase_is_open(position);
    } catch (const expr::Error&) {
        return true; // Stopping here lets a move be tried, and its refusal names the rule that fails.
    }
}

Message going_on_title(const Game& game) {
    if (game.battle.turn == 0) {
        return messages::title_start();
    }
    if (is_last_stage(*game.ruleset, game.battle)) {
        return messages::title_end_turn();
    }
    const bool secret =
        std::ranges::any_of(game.ruleset->phases, [](const Phase& each) { return !each.reveals.empty(); });
    return secret && takes_orders(game) ? messages::title_reveal() : messages::title_next_phase();
}

Actions going_on(const Game& game, const Actions& first) {
    Actions actions = first;
    actions.push_back(step_onward(game));
    Draft draft{Position(game)};
    return followed_by(draft, actions);
}

std::optional<Refusal> go_on(Draft& draft) {
    std::optional<Refusal> refusal = draft.add(step_onward(draft.game()));
    if (!refusal) {
        pass_phases(draft, play::waits_for_players);
    }
    return refusal;
}

Actions ending_turn(const Game& game, bool sequence) {
    Draft draft{Position(game)};
    pass_phases(draft, [](const Position& /*any*/) { return false; });
    if (!is_last_stage(*game.ruleset, draft.battle())) {
        draft = Draft(Position(game)); // The umpire is asked about the phase that he is in.
    }
    return followed_by(draft, {{act::EndTurn{sequence}}});
}

std::vector<Warning> warnings_before(const Game& game, const Actions& actions) {
    const Battle& before = game.battle;
    const Outcome outcome = rules::apply_all(*game.ruleset, before, forced(actions));
    const auto* applied = std::get_if<Applied>(&outcome);
    std::vector<Warning> warnings;
    if (!applied) {
        return warnings;
    }
    for (const auto& unit : applied->battle.units) {
        const std::string& commander = before.unit(unit->id)->brigade;
        if (unit->brigade.empty() && !commander.empty()) {
            warnings.push_back({messages::would_leave_brigade(*unit, before.label_of(commander)), {unit->id}});
        }
    }
    if (before.turn > 0 && applied->battle.turn > before.turn) {
        for (const Finding& finding : rules::check(*game.ruleset, applied->battle).findings) {
            if (finding.severity == Severity::Error && !finding.accepted) {
                warnings.push_back({messages::stays_wrong(finding.message), finding.subjects});
            }
        }
    }
    return warnings;
}

} // namespace sandtable::play
