#pragma once

#include "rules/actions/step.hpp"

namespace sandtable::rules {

/// Why the unit may not try to reform now.
[[nodiscard]] std::optional<Refusal> reform_objection(const Unit& unit, const PieceScope& scope,
                                                      const ReformRules& reform);
void complete_reform(Step& step, Unit& unit);

} // namespace sandtable::rules
