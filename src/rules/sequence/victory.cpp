// The end of a battle, by its scenario or else by its ruleset.
#include "victory.hpp"
#include "rules/checks/survey.hpp"
#include "rules/orders/objections.hpp"
#include "rules/scenario/exits.hpp"
#include "rules/scenario/goals.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/prices.hpp"
#include "sandtable/rules/scenario.hpp"
#include "sandtable/rules/score.hpp"

namespace sandtable::rules {
namespace {

/// A side that has never had a piece takes no part.
bool takes_part(const Battle& battle, Subject side) {
    const auto is_own = [&](const auto& piece) { return piece->side == battle.id_of(side); };
    const auto has_piece = [&](const Forces& forces) {
        return std::ranges::any_of(forces.units, is_own) || std::ranges::any_of(forces.characters, is_own);
    };
    return battle.record_of(side).units_lost > 0 || has_piece(battle) ||
           std::ranges::any_of(battle.past_turns, [&](const auto& turn) { return has_piece(*turn); });
}

/// A battle as the rules of victory see it. A unit that has left the table stays in the battle's lists, and counts as
/// lost only here, unless it went by an edge that counts.
class Tally {
public:
    /// `report` is on the whole battle, if the caller has one. The units in `gone` are destroyed but not yet removed.
    Tally(const Ruleset& ruleset, Battle whole, const Report* report, std::set<Subject> gone = {})
        : battle(std::move(whole)), sides(battle.subjects(Holder::Side)), ruleset_(ruleset), gone_(std::move(gone)) {
        for (const Subject subject : battle.subjects(Holder::Unit)) {
            const Unit& unit = *battle.units[subject.index];
            if (unit.trail.left_table && !exit_taken(ruleset, battle, unit) && gone_.insert(subject).second) {
                Record& record = battle.edit_record(*battle.subject(unit.side, Holder::Side));
                ++record.units_lost;
                record.points_lost += price_of(ruleset, unit).points.value_or(0);
            }
        }
        std::erase_if(sides, [&](Subject side) { return !takes_part(battle, side); });
        if (!report) {
            judge_command(own_survey_.emplace(ruleset, battle));
        }
        report_ = report ? report : &own_survey_->report;
    }
    explicit Tally(const Step& step) : Tally(step.ruleset, step.battle, nullptr, step.world().gone) {}
    Tally(const Tally&) = delete;
    Tally& operator=(const Tally&) = delete;
    ~Tally() = default;

    [[nodiscard]] double count(const Goal& goal, Subject side) const {
        return ask([&](const World& world) { return count_toward(world, goal, battle.sides[side.index]); });
    }

    [[nodiscard]] bool ends_by_rules() const {
        return ruleset_.victory && std::ranges::any_of(sides, [&](Subject side) {
                   return ask([&](const World& world) { return ruleset_.victory->ends(world.scope(side)); }) != 0;
               });
    }

    [[nodiscard]] SideScore units_of(Subject side) const {
        SideScore own{side.index, 0, battle.record_of(side).units_lost};
        for (const Subject unit : battle.subjects(Holder::Unit)) {
            if (battle.side_of(unit) == battle.id_of(side) && !gone_.contains(unit)) {
                ++own.units;
                own.standing += is_routing(ruleset_, *battle.units[unit.index]) ? 0 : 1;
            }
        }
        return own;
    }

    void add_points(SideScore& score) const {
        const Subject side{Holder::Side, score.side};
        if (!battle.scenario.goals.empty()) {
            add_scenario_points(score, side);
        } else if (ruleset_.victory) {
            score.points = ask([&](const World& world) { return ruleset_.victory->score(world.scope(side)); });
        }
    }

    [[nodiscard]] double points_of(Subject side) const {
        SideScore score{side.index};
        add_points(score);
        return score.points.value_or(0);
    }

    /// The one of these sides that has the highest score, or nobody.
    [[nodiscard]] std::string leader_among(const std::vector<Subject>& rivals) const {
        constexpr double least_lead = 1e-9;
        std::vector<double> points(rivals.size());
        std::ranges::transform(rivals, points.begin(), [&](Subject side) { return points_of(side); });
        const auto best = std::ranges::max_element(points);
        const auto level = std::ranges::count_if(points, [&](double each) { return each > *best - least_lead; });
        return level == 1 ? battle.id_of(rivals[best - points.begin()]) : std::string();
    }

    Battle battle;
    std::vector<Subject> sides;

private:
    template <class Question>
    [[nodiscard]] double ask(const Question& question) const {
        World world(ruleset_, battle, *report_);
        world.gone = gone_;
        return question(world);
    }

    void add_scenario_points(SideScore& score, Subject side) const {
        double points = 0;
        for (const Award& award : battle.scenario.so_far.awards) {
            points += award.side == battle.id_of(side) && award.turn <= battle.turn ? award.points : 0;
        }
        if (points != 0) {
            score.reasons.push_back(messages::points_so_far(points_phrase(points)));
        }
        for (const Goal& goal : battle.scenario.goals) {
            if (const double done = goal.each_turn || goal.points == 0 ? 0 : count(goal, side); done != 0) {
                points += done * goal.points;
                score.reasons.push_back(
                    messages::points_for(points_phrase(done * goal.points), feat_phrase(ruleset_, battle, goal, done)));
            }
        }
        score.points = points;
    }

    const Ruleset& ruleset_;
    std::set<Subject> gone_;
    std::optional<Survey> own_survey_;
    const Report* report_ = nullptr;
};

/// Gives each side the points that are scored as a turn ends.
void award_points(Step& step, Tally& tally) {
    for (const Subject side : tally.sides) {
        Award award{step.battle.turn, step.battle.id_of(side)};
        for (const Goal& goal : step.battle.scenario.goals) {
            if (const double done = goal.each_turn && goal.points != 0 ? tally.count(goal, side) : 0; done != 0) {
                award.points += done * goal.points;
                step.log(messages::points_to(points_phrase(done * goal.points), step.battle.name_of(side),
                                             feat_phrase(step.ruleset, step.battle, goal, done)));
            }
        }
        if (award.points != 0) {
            step.battle.scenario.so_far.awards.push_back(std::move(award));
        }
    }
    tally.battle.scenario = step.battle.scenario;
}

/// The sides that have done enough to win at once.
std::vector<Subject> outright_winners(Step& step, const Tally& tally) {
    std::vector<Subject> winners;
    for (const Subject side : tally.sides) {
        const std::vector<Goal>& goals = tally.battle.scenario.goals;
        const auto met = std::ranges::find_if(
            goals, [&](const Goal& goal) { return goal.wins_at && tally.count(goal, side) >= *goal.wins_at; });
        if (met != goals.end()) {
            winners.push_back(side);
            step.log(messages::outright_to(step.battle.name_of(side),
                                           feat_phrase(step.ruleset, step.battle, *met, tally.count(*met, side))));
        }
    }
    return winners;
}

void declare(Step& step, const std::string& winner) {
    step.battle.victory = {step.battle.turn, winner};
    step.battle.scenario.so_far.decided = step.battle.scenario.decides();
    step.log(result_of(step.battle));
}

void decide_by_score(Step& step, const Tally& tally, const std::vector<Subject>& rivals) {
    if (!step.battle.scenario.goals.empty() && !rivals.empty()) {
        MessageList scores{Join::Commas};
        std::ranges::transform(rivals, std::back_inserter(scores.items), [&](Subject side) {
            return messages::score_of_side(step.battle.name_of(side), format_number(tally.points_of(side)));
        });
        step.log(messages::final_score(scores));
    }
    declare(step, tally.leader_among(rivals));
}

std::optional<int> last_turn_of(Tally& tally) {
    constexpr int most_turns_ahead = 24;
    const Battle& battle = tally.battle;
    if (battle.scenario.turns) {
        const bool plays_on = battle.scenario.so_far.decided && battle.turn > *battle.scenario.turns;
        return plays_on ? std::nullopt : std::optional(std::max(battle.turn, *battle.scenario.turns));
    }
    for (int ahead = 0; ahead <= most_turns_ahead; ++ahead, ++tally.battle.turn) {
        if (tally.ends_by_rules()) {
            return battle.turn;
        }
    }
    return std::nullopt;
}

} // namespace

Score score_of(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    Tally tally(ruleset, battle, &report);
    Score score{.by_scenario = !battle.scenario.goals.empty()};
    std::ranges::transform(tally.sides, std::back_inserter(score.sides),
                           [&](Subject side) { return tally.units_of(side); });
    try {
        std::vector<SideScore> scored = score.sides;
        std::ranges::for_each(scored, [&](SideScore& each) { tally.add_points(each); });
        score.sides = std::move(scored);
        score.last_turn = last_turn_of(tally);
    } catch (const expr::Error&) {
        score.last_turn.reset(); // Ending the turn is refused, with the reason.
    }
    return score;
}

Message result_of(const Battle& battle) {
    const Side* winner = battle.side(battle.victory->winner);
    return winner ? messages::side_wins(*winner) : messages::drawn();
}

void end_battle(Step& step, const std::optional<std::string>& winner) {
    if (step.battle.victory) {
        return;
    }
    leave_by_exits(step);
    Tally tally(step);
    award_points(step, tally);
    if (const std::vector<Subject> outright = outright_winners(step, tally); winner || outright.size() == 1) {
        declare(step, winner ? *winner : step.battle.id_of(outright.front()));
    } else {
        decide_by_score(step, tally, outright.empty() ? tally.sides : outright);
    }
}

void judge_victory(Step& step) {
    leave_by_exits(step);
    const Scenario& scenario = step.battle.scenario;
    const bool by_rules = step.battle.stage && step.ruleset.victory && !scenario.turns;
    const bool by_scenario = scenario.decides() && (step.battle.stage || !scenario.so_far.decided);
    if (step.battle.victory || (!by_rules && !by_scenario)) {
        return;
    }
    Tally tally(step);
    award_points(step, tally);
    if (const std::vector<Subject> winners = outright_winners(step, tally); winners.size() == 1) {
        declare(step, step.battle.id_of(winners.front()));
    } else if (!winners.empty()) {
        decide_by_score(step, tally, winners);
    } else if (scenario.turns ? step.battle.turn >= *scenario.turns : by_rules && tally.ends_by_rules()) {
        decide_by_score(step, tally, tally.sides);
    }
}

std::optional<Refusal> why_over(const Battle& battle) {
    if (!battle.victory) {
        return std::nullopt;
    }
    return forbidden(messages::battle_is_over(result_of(battle)));
}

void require_not_over(const Step& step) {
    if (step.battle.victory) {
        Step::refuse(messages::battle_is_over(result_of(step.battle)));
    }
}

} // namespace sandtable::rules
