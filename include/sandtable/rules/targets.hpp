#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/position.hpp"

namespace sandtable::rules {

/// Why a test may not be aimed at a piece. A condition that rests on a value which the rules lack is no objection, as
/// the players can judge it.
[[nodiscard]] std::optional<Refusal> why_not_target(const Position& position, Subject taker, const Test& test,
                                                    Subject target);

} // namespace sandtable::rules
