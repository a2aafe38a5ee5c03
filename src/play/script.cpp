// Running a script's steps: ordinary actions, and `proceed`.
#include "sandtable/play/referee.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::play {
namespace {

/// Applies what has been drawn up but not yet done. `steps` gives the step that each of the run's actions came from.
void catch_up(ScriptRun& run, const Game& start, const std::vector<std::size_t>& steps, std::size_t& done) {
    auto& so_far = std::get<Applied>(run.outcome);
    const Actions waiting(run.actions.begin() + static_cast<std::ptrdiff_t>(done), run.actions.end());
    Outcome outcome = rules::apply_all(so_far.ruleset ? *so_far.ruleset : *start.ruleset, so_far.battle, waiting);
    if (auto* refusal = std::get_if<Refusal>(&outcome)) {
        refusal->action = steps[done + refusal->action];
        run.outcome = std::move(outcome);
        return;
    }
    auto& applied = std::get<Applied>(outcome);
    so_far.battle = std::move(applied.battle);
    so_far.ruleset = applied.ruleset ? applied.ruleset : so_far.ruleset;
    std::ranges::move(applied.log, std::back_inserter(so_far.log));
    for (Refusal& overruled : applied.overruled) {
        overruled.action = steps[done + overruled.action];
        so_far.overruled.push_back(std::move(overruled));
    }
    done = run.actions.size();
}

} // namespace

ScriptRun run_script(const Game& game, const std::vector<ScriptStep>& steps, Seed seed) {
    ScriptRun run{Applied{game.battle}};
    std::vector<std::size_t> step_of_action;
    std::size_t done = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (const auto* action = std::get_if<Action>(&steps[i])) {
            run.actions.push_back(*action);
            step_of_action.push_back(i);
            continue;
        }
        catch_up(run, game, step_of_action, done);
        const auto* so_far = std::get_if<Applied>(&run.outcome);
        if (!so_far) {
            return run;
        }
        const auto& asked = std::get<Proceed>(steps[i]);
        Reply reply =
            proceed(Position({so_far->ruleset ? so_far->ruleset : game.ruleset, so_far->battle}),
                    asked.player ? every_side(so_far->battle, *asked.player) : Players(), asked.seed.value_or(seed));
        if (auto* refusal = std::get_if<Refusal>(&reply)) {
            refusal->action = i;
            return {std::move(*refusal)};
        }
        std::ranges::move(std::get<Actions>(reply), std::back_inserter(run.actions));
        step_of_action.resize(run.actions.size(), i);
    }
    catch_up(run, game, step_of_action, done);
    return run;
}

} // namespace sandtable::play
