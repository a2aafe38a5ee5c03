#pragma once

#include "sandtable/rules/score.hpp"

// A scenario in plain sentences.
namespace sandtable::rules {

/// When the battle ends, and what then decides it.
[[nodiscard]] Message describe_end(const Ruleset& ruleset, const Battle& battle);
[[nodiscard]] Message describe(const Ruleset& ruleset, const Battle& battle, const Goal& goal);
[[nodiscard]] Message describe(const Ruleset& ruleset, const Battle& battle, const Arrival& arrival);
[[nodiscard]] Message describe(const Ruleset& ruleset, const Battle& battle, const Objective& objective);
[[nodiscard]] Message describe(const Ruleset& ruleset, const Battle& battle, const Zone& zone);
/// All of those; nothing for a battle that has no scenario.
[[nodiscard]] std::vector<Message> describe_scenario(const Ruleset& ruleset, const Battle& battle);

/// A side's points, and what they are for.
[[nodiscard]] Message describe_points(const SideScore& score);
/// The same as a sentence that names the side.
[[nodiscard]] Message describe(const Battle& battle, const SideScore& score);
/// What a side has done to reach a count: "holding 2 objectives".
[[nodiscard]] Message feat_phrase(const Ruleset& ruleset, const Battle& battle, const Goal& goal, double count);
/// "1 point", "2.5 points"
[[nodiscard]] Message points_phrase(double points);

} // namespace sandtable::rules
