#include "sandtable/rules/position.hpp"

#include "rules/actions/apply.hpp"
#include "rules/checks/survey.hpp"

#include <atomic>
#include <mutex>

namespace sandtable::rules {

/// A deeper part adds to the report without touching the parts before it, which other threads may be reading.
struct Position::Workings {
    explicit Workings(Survey begun) : survey(std::move(begun)) {}

    Survey survey;
    std::optional<Report> given;
    std::atomic<Depth> depth = Depth::Nothing;
    std::mutex mutex;
};

Position::Position(Game game) : game_(std::move(game)), workings_(std::make_shared<Workings>(Survey(ruleset()))) {}

Position::Position(Game game, Report report) : Position(std::move(game)) {
    workings_->given = std::move(report);
    workings_->depth = Depth::Whole;
}

const Report& Position::layout() const {
    return worked_out(Depth::Layout);
}

const Report& Position::command() const {
    return worked_out(Depth::Command);
}

const Report& Position::report() const {
    return worked_out(Depth::Whole);
}

const Report& Position::worked_out(Depth depth) const {
    Workings& workings = *workings_;
    if (workings.depth < depth) {
        const std::scoped_lock lock(workings.mutex);
        if (workings.depth == Depth::Nothing) {
            workings.survey.forget_if_worn();
            workings.survey.lay_out(battle());
        }
        if (depth >= Depth::Command) {
            judge_command(workings.survey);
        }
        if (depth == Depth::Whole && workings.depth < depth) {
            judge_all(workings.survey);
        }
        workings.depth = std::max(workings.depth.load(), depth);
    }
    return workings.given ? *workings.given : workings.survey.report;
}

Position::Workings& Position::change_workings() {
    if (workings_.use_count() > 1) {
        const std::shared_ptr<Workings> shared = workings_;
        const std::scoped_lock lock(shared->mutex);
        workings_ = std::make_shared<Workings>(shared->survey);
    }
    workings_->given.reset();
    workings_->depth = Depth::Nothing;
    return *workings_;
}

std::optional<Refusal> Position::apply(const Action& action, RuleUses* uses) {
    Survey& survey = change_workings().survey;
    survey.forget_if_worn();
    Outcome outcome = apply_with(survey, game_.battle, action);
    auto* applied = std::get_if<Applied>(&outcome);
    if (!applied) {
        return std::get<Refusal>(std::move(outcome));
    }
    game_.battle = std::move(applied->battle);
    if (uses) {
        std::ranges::move(applied->uses, std::back_inserter(*uses));
    }
    if (applied->ruleset) {
        *this = Position({applied->ruleset, std::move(game_.battle)});
    }
    return std::nullopt;
}

void Position::become(Battle battle) {
    change_workings();
    game_.battle = std::move(battle);
}

Position::Mark Position::mark() const {
    Mark mark{battle(), battle().log->size()};
    mark.battle.log = {};
    return mark;
}

void Position::go_back(Mark mark) {
    take_log_back(mark.battle, game_.battle, mark.logged);
    become(std::move(mark.battle));
}

std::vector<Finding> Position::findings_on_moves() {
    Survey& survey = change_workings().survey;
    survey.lay_out(battle());
    judge_for_moves(survey);
    return std::exchange(survey.report.findings, {});
}

} // namespace sandtable::rules
