// Applying actions: each goes to its `perform`, and a refusal is caught.
#include "apply.hpp"

#include "perform.hpp"
#include "rules/contact/fights.hpp"
#include "rules/movement/excuses.hpp"
#include "rules/scenario/arrivals.hpp"
#include "rules/sequence/phases.hpp"
#include "rules/sequence/stages.hpp"
#include "sandtable/model/messages/actions.hpp"
#include "sandtable/model/messages/real_table.hpp"
#include "sandtable/rules/apply.hpp"

#include <utility>

namespace sandtable::rules {
namespace {

/// The action with each piece that it names spelt as the battle spells it.
template <class What>
What with_ids_meant(What what, const Battle& battle) {
    const auto respell = [&](std::string& id) { id = id.empty() ? id : battle.id_meant(id); };
    if constexpr (requires { what.id; }) {
        respell(what.id);
    }
    if constexpr (requires { what.ids; }) {
        std::ranges::for_each(what.ids, respell);
    }
    if constexpr (requires { what.pieces; }) {
        std::ranges::for_each(what.pieces, respell);
    }
    if constexpr (requires { what.unit; }) {
        respell(what.unit);
    }
    if constexpr (requires { what.target; }) {
        respell(what.target);
    }
    if constexpr (requires { what.given.target; }) {
        respell(what.given.target);
    }
    if constexpr (requires { what.brigade; }) {
        respell(what.brigade);
    }
    if constexpr (requires { what.measures; }) {
        for (PinnedMeasure& measure : what.measures) {
            for (Anchor* end : {&measure.from, &measure.to}) {
                if (auto* id = std::get_if<std::string>(end)) {
                    respell(*id);
                }
            }
        }
    }
    return what;
}

/// Does an action as it would be done in deployment, where nothing is spent and nothing follows from it.
template <class What>
void match_table(Step& step, const What& what) {
    const int turn = std::exchange(step.battle.turn, 0);
    std::optional<Stage> stage = std::exchange(step.battle.stage, std::nullopt);
    std::optional<Victory> victory = std::exchange(step.battle.victory, std::nullopt);
    perform(step, what);
    step.flush();
    step.battle.turn = turn;
    step.battle.stage = std::move(stage);
    step.battle.victory = std::move(victory);
    Ids ids;
    if constexpr (requires { what.ids; }) {
        ids = what.ids;
    } else if constexpr (requires { what.id; }) {
        ids = {what.id};
    }
    for (const std::string& id : ids) {
        step.log(step.with_note(messages::matched_to_table(step.battle.label_of(id))), {id});
    }
}

Outcome outcome_of(Step& step, const Action& action, const Battle& before) {
    try {
        pair_fighters(step);
        if (action.match && !is_handling(action)) {
            Step::reject(messages::cannot_match());
        }
        std::visit(
            [&](const auto& what) {
                if (action.match) {
                    match_table(step, with_ids_meant(what, before));
                } else {
                    perform(step, with_ids_meant(what, before));
                }
            },
            action.what);
        if (!action.match) {
            judge_comings_and_goings(step, before);
        }
        review_waiting_tests(step);
        follow_ending(step);
        step.tidy_up(before);
        excuse_what_rules_did(step, before);
        return step.finish();
    } catch (const Refused& refused) {
        return refused.refusal;
    } catch (const expr::Error& error) {
        return Refusal{.message = messages::cannot_judge(explained(step.ruleset, error)),
                       .kind = Refusal::Kind::Invalid};
    }
}

} // namespace

Outcome apply(const Ruleset& ruleset, const Battle& battle, const Action& action, const Report* checked) {
    Survey survey(ruleset);
    Step step(survey, battle, action, checked);
    return outcome_of(step, action, battle);
}

void take_log_back(Battle& earlier, Battle& later, std::size_t lines) {
    const std::size_t turns = earlier.past_turns.size();
    earlier.log = later.past_turns.size() > turns ? later.past_turns[turns]->log : std::exchange(later.log, {});
    if (earlier.log->size() > lines) {
        earlier.log.edit().resize(lines);
    }
}

Outcome apply_with(Survey& survey, Battle& battle, const Action& action) {
    Step step(survey, battle, action);
    const std::size_t logged = std::exchange(battle.log, {})->size();
    Outcome outcome = outcome_of(step, action, battle);
    if (std::holds_alternative<Refusal>(outcome)) {
        take_log_back(battle, step.battle, logged);
    }
    return outcome;
}

Outcome apply_all(const Ruleset& ruleset, const Battle& battle, const Actions& actions) {
    Survey survey(ruleset);
    return apply_in_turn(survey, battle, actions);
}

Outcome apply_in_turn(Survey& survey, const Battle& battle, const Actions& actions) {
    Applied all{battle};
    std::optional<Survey> under_new_rules;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        Outcome outcome = apply_with(under_new_rules ? *under_new_rules : survey, all.battle, actions[i]);
        if (auto* refusal = std::get_if<Refusal>(&outcome)) {
            refusal->action = i;
            return outcome;
        }
        auto& applied = std::get<Applied>(outcome);
        survey.spare = std::exchange(all.battle, std::move(applied.battle));
        std::ranges::move(applied.log, std::back_inserter(all.log));
        std::ranges::move(applied.uses, std::back_inserter(all.uses));
        for (Refusal& overruled : applied.overruled) {
            overruled.action = i;
            all.overruled.push_back(std::move(overruled));
        }
        if (applied.ruleset) {
            under_new_rules.emplace(*applied.ruleset);
            all.ruleset = std::move(applied.ruleset);
        }
    }
    return all;
}

} // namespace sandtable::rules
