#pragma once

#include "sandtable/model/battle.hpp"

namespace sandtable::rules {

/// The battle with the plan's side placed, formed and brigaded as it says, and with its arrows and notes. A piece that
/// it lacks goes into reserve.
[[nodiscard]] Battle under_plan(const Ruleset& ruleset, Battle battle, const Plan& plan);
[[nodiscard]] std::vector<Sketch> sketches_of(const Battle& battle, std::string_view side);
/// Whether the pieces stand as the plan has them.
[[nodiscard]] bool follows_plan(const Ruleset& ruleset, const Battle& battle, const Plan& plan);
/// "Plan 1", or the first such name that the side has not used.
[[nodiscard]] std::string unused_plan_name(const Battle& battle, std::string_view side);

} // namespace sandtable::rules
