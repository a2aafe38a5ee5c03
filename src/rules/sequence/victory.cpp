// The end of a battle.
#include "victory.hpp"
#include "sandtable/model/messages/sequence.hpp"

namespace sandtable::rules {

Message result_of(const Battle& battle) {
    const Side* winner = battle.side(battle.victory->winner);
    return winner ? messages::side_wins(*winner) : messages::drawn();
}

void judge_victory(Step& step) {
    const auto& rules = step.ruleset.victory;
    const std::vector<Subject> sides = step.battle.subjects(Holder::Side);
    if (!rules || std::ranges::none_of(sides, [&](Subject side) { return rules->ends.holds(step.scope(side)); })) {
        return;
    }
    std::multimap<double, Subject, std::greater<>> scores;
    for (const Subject side : sides) {
        scores.emplace(rules->score(step.scope(side)), side);
    }
    const auto [best, winner] = *scores.begin();
    const bool drawn = scores.count(best) > 1;
    step.battle.victory = {step.battle.turn, drawn ? "" : step.battle.id_of(winner)};
    step.log(result_of(step.battle));
}

void require_not_over(const Step& step) {
    if (step.battle.victory) {
        Step::refuse(messages::battle_is_over(result_of(step.battle)));
    }
}

} // namespace sandtable::rules
