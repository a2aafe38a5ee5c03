#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// What is so and what is wrong. Pure; the report points into `ruleset`.
[[nodiscard]] Report check(const Ruleset& ruleset, const Battle& battle);

/// "The ruleset cannot judge Spears: ...", for an expression that failed for the piece or side of that name.
[[nodiscard]] Message failure_sentence(const Ruleset& ruleset, const std::string& name, const expr::Error& error);

/// The distances that would keep any unit of the battle within the rules.
[[nodiscard]] Ranges strictest_ranges(const Ruleset& ruleset, const Battle& battle);

/// The ground that a unit or character covers; null if there is no such piece, and empty in reserve.
[[nodiscard]] const Footprint* footprint_of(const Battle& battle, const Report& report, std::string_view id);
/// How far out the distance between two ends may be, where either is a piece that a photograph placed.
[[nodiscard]] double doubt_of(const Battle& battle, const Anchor& from, const Anchor& to);
/// Where a piece stands, if it is on the table.
[[nodiscard]] std::optional<Pose> pose_of(const Battle& battle, const Report& report, std::string_view id);

} // namespace sandtable::rules
