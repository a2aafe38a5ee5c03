// The end of a battle.
#include "victory.hpp"
#include "rules/orders/objections.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::rules {
namespace {

/// A side that has never had a piece takes no part.
bool takes_part(const Battle& battle, Subject side) {
    const auto has_piece = [&](const Forces& forces) { return forces.of_side(battle.id_of(side)) != Forces(); };
    return battle.record_of(side).units_lost > 0 || has_piece(battle) ||
           std::ranges::any_of(battle.past_turns, [&](const auto& turn) { return has_piece(*turn); });
}

} // namespace

Message result_of(const Battle& battle) {
    const Side* winner = battle.side(battle.victory->winner);
    return winner ? messages::side_wins(*winner) : messages::drawn();
}

void judge_victory(Step& step) {
    const auto& rules = step.ruleset.victory;
    if (!rules) {
        return;
    }
    // A unit that has left the table stays in the battle's lists, and counts as lost only here.
    Battle counted = step.battle;
    const Report report = check(step.ruleset, counted);
    World world(step.ruleset, counted, report);
    for (const Subject unit : counted.subjects(Holder::Unit)) {
        if (const Piece& piece = *counted.piece_at(unit); piece.trail.left_table) {
            world.gone.insert(unit);
            Record& record = counted.edit_record(*counted.subject(piece.side, Holder::Side));
            ++record.units_lost;
            record.points_lost += piece.points.value_or(0);
        }
    }
    std::vector<Subject> sides = counted.subjects(Holder::Side);
    std::erase_if(sides, [&](Subject side) { return !takes_part(counted, side); });
    if (std::ranges::none_of(sides, [&](Subject side) { return rules->ends.holds(world.scope(side)); })) {
        return;
    }
    std::multimap<double, Subject, std::greater<>> scores;
    for (const Subject side : sides) {
        scores.emplace(rules->score(world.scope(side)), side);
    }
    const auto [best, winner] = *scores.begin();
    const bool drawn = scores.count(best) > 1;
    step.battle.victory = {step.battle.turn, drawn ? "" : step.battle.id_of(winner)};
    step.log(result_of(step.battle));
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
