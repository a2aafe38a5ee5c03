// Time to close the gaps that losses open in a brigade.
#include "closing_up.hpp"
#include "rules/checks/close_calls.hpp"

namespace sandtable::rules {

Gaps gaps_around(const Step& step, const Unit& unit) {
    const auto& rules = step.ruleset.brigade;
    const Character* commander =
        rules && rules->closes_up && step.in_battle() ? step.battle.character(unit.brigade) : nullptr;
    if (!commander) {
        return {};
    }
    Battle brigade;
    static_cast<Setting&>(brigade) = step.battle;
    brigade.terrain = step.battle.terrain;
    brigade.accepted = step.battle.accepted;
    brigade.calls = step.battle.calls;
    brigade.turn = step.battle.turn;
    Character& alone = brigade.characters.emplace_back(*commander).edit();
    if (const auto stand = step.stand_of(*commander)) {
        alone.trail.error = doubt_between(step.battle, *commander);
        alone.at = stand->pose;
        alone.base = stand->size;
    }
    for (std::size_t i = 0; i < step.battle.units.size(); ++i) {
        if (step.battle.units[i]->brigade == commander->id && !step.is_destroyed({Holder::Unit, i})) {
            brigade.units.push_back(step.battle.units[i]);
        }
    }
    Survey survey(step.ruleset, brigade);
    judge_brigades(survey);
    Gaps gaps;
    for (const Finding& finding : survey.report.findings) {
        if (is_gap(finding)) {
            gaps.emplace(finding.subjects.front(), *excess_of(finding));
        }
    }
    return gaps;
}

void excuse_gaps(Step& step, const Unit& unit, const Gaps& before) {
    for (const auto& [id, excess] : gaps_around(step, unit)) {
        Piece& piece = step.battle.unit(id) ? static_cast<Piece&>(step.unit(id)) : step.character(id);
        std::optional<Reprieve>& reprieve = piece.trail.closing_up;
        if (!before.contains(id)) {
            reprieve = {std::min(step.battle.turn, limits::whole_number - 1) + 1, excess};
        } else if (reprieve && within(before.at(id), reprieve->excess)) {
            reprieve->excess = std::max(reprieve->excess, excess);
        }
    }
}

bool is_gap(const Finding& finding) {
    return finding.code == code::brigade_gap || finding.code == code::brigade_leader_gap;
}

bool is_closing_up(const Piece& piece, const Finding& finding) {
    return piece.trail.closing_up && is_gap(finding) && within(*excess_of(finding), piece.trail.closing_up->excess);
}

} // namespace sandtable::rules
