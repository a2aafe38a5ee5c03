#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Ends the battle now, for that side or else by the score, to which this turn counts. A battle that is over stays as
/// it ended.
void end_battle(Step& step, const std::optional<std::string>& winner);
/// For the end of every turn: takes off the units that leave, awards a scenario's points, and ends the battle if it is
/// over. A ruleset's own rule is asked only in the sequence of play.
void judge_victory(Step& step);
/// The objection to any order, move, event or test once the battle is over.
[[nodiscard]] std::optional<Refusal> why_over(const Battle& battle);
/// Refuses what would lead on to another phase or turn of a battle that is over.
void require_not_over(const Step& step);

} // namespace sandtable::rules
