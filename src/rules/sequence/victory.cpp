// The end of a battle.
#include "victory.hpp"
#include "rules/orders/objections.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/score.hpp"

namespace sandtable::rules {
namespace {

/// A side that has never had a piece takes no part.
bool takes_part(const Battle& battle, Subject side) {
    const auto has_piece = [&](const Forces& forces) { return forces.of_side(battle.id_of(side)) != Forces(); };
    return battle.record_of(side).units_lost > 0 || has_piece(battle) ||
           std::ranges::any_of(battle.past_turns, [&](const auto& turn) { return has_piece(*turn); });
}

/// A battle as the rule of victory sees it. A unit that has left the table stays in the battle's lists, and counts as
/// lost only here.
struct Tally {
    explicit Tally(Battle whole) : battle(std::move(whole)), sides(battle.subjects(Holder::Side)) {
        for (const Subject unit : battle.subjects(Holder::Unit)) {
            if (const Piece& piece = *battle.piece_at(unit); piece.trail.left_table) {
                gone.push_back(unit);
                Record& record = battle.edit_record(*battle.subject(piece.side, Holder::Side));
                ++record.units_lost;
                record.points_lost += piece.points.value_or(0);
            }
        }
        std::erase_if(sides, [&](Subject side) { return !takes_part(battle, side); });
    }

    /// What the expression comes to for each side.
    [[nodiscard]] std::vector<double> ask(const Ruleset& ruleset, const Report& report,
                                          const expr::Expression& question) const {
        World world(ruleset, battle, report);
        world.gone.insert(gone.begin(), gone.end());
        std::vector<double> answers(sides.size());
        std::ranges::transform(sides, answers.begin(), [&](Subject side) { return question(world.scope(side)); });
        return answers;
    }

    [[nodiscard]] bool ends(const Ruleset& ruleset, const Report& report) const {
        return std::ranges::any_of(ask(ruleset, report, ruleset.victory->ends), [](double ends) { return ends != 0; });
    }

    Battle battle;
    std::vector<Subject> sides;
    std::vector<Subject> gone;
};

/// The side with the highest score, or nobody.
std::string leader_of(const Step& step) {
    if (!step.ruleset.victory) {
        return {};
    }
    const Tally tally(step.battle);
    const auto scores = tally.ask(step.ruleset, check(step.ruleset, tally.battle), step.ruleset.victory->score);
    const auto best = std::ranges::max_element(scores);
    if (best == scores.end() || std::ranges::count(scores, *best) > 1) {
        return {};
    }
    return step.battle.id_of(tally.sides[best - scores.begin()]);
}

} // namespace

Score score_of(const Position& position) {
    constexpr int most_turns_ahead = 24;
    const Ruleset& ruleset = position.ruleset();
    Tally tally(position.battle());
    Score score;
    for (const Subject side : tally.sides) {
        SideScore& own = score.sides.emplace_back(SideScore{side.index, 0, tally.battle.record_of(side).units_lost});
        for (const auto& unit : tally.battle.units) {
            if (unit->side == tally.battle.id_of(side) && !unit->trail.left_table) {
                ++own.units;
                own.standing += is_routing(ruleset, *unit) ? 0 : 1;
            }
        }
    }
    if (!ruleset.victory) {
        return score;
    }
    try {
        const std::vector<double> points = tally.ask(ruleset, position.report(), ruleset.victory->score);
        for (std::size_t i = 0; i < points.size(); ++i) {
            score.sides[i].points = points[i];
        }
        for (int ahead = 0; ahead <= most_turns_ahead && !score.last_turn; ++ahead, ++tally.battle.turn) {
            if (tally.ends(ruleset, position.report())) {
                score.last_turn = tally.battle.turn;
            }
        }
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
    step.battle.victory = {step.battle.turn, winner ? *winner : leader_of(step)};
    step.log(result_of(step.battle));
}

void judge_victory(Step& step) {
    if (!step.ruleset.victory) {
        return;
    }
    const Tally tally(step.battle);
    if (tally.ends(step.ruleset, check(step.ruleset, tally.battle))) {
        end_battle(step, std::nullopt);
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
