#include "sandtable/rules/judge.hpp"

#include "rules/actions/apply.hpp"
#include "sandtable/model/limits.hpp"

namespace sandtable::rules {

Judge::Judge() = default;
Judge::~Judge() = default;

Survey& Judge::survey_for(const Game& game) {
    if (ruleset_ != game.ruleset) {
        survey_ = std::make_unique<Survey>(*game.ruleset);
        ruleset_ = game.ruleset;
    }
    return *survey_;
}

const Report& Judge::check(const Game& game) {
    Survey& survey = survey_for(game);
    const bool is_first = survey.looked_at == 0;
    survey.lay_out(game.battle);
    judge_all(survey);
    // The count runs on from one check to the next, so only a fresh one can tell whether the limit is passed.
    if (survey.looked_at > limits::pieces_looked_at && !is_first) {
        survey.forget();
        survey.lay_out(game.battle);
        judge_all(survey);
    }
    return survey.report;
}

Outcome Judge::apply_all(const Game& game, const Actions& actions) {
    return apply_in_turn(survey_for(game), game.battle, actions);
}

} // namespace sandtable::rules
