#pragma once

#include "rules/actions/step.hpp"

// Ending disorder. The ruleset of each scope here must have rules for reforming, unless it is said otherwise.
namespace sandtable::rules {

/// Why the unit may not try to reform now.
[[nodiscard]] std::optional<Refusal> reform_objection(const PieceScope& unit);
/// How a reform would go; null if it is free and immediate.
[[nodiscard]] const ReformWay* way_of_reform(const PieceScope& unit);
/// Whether the piece is a unit whose order to reform is due, and takes a test. Its next such test is then its try. This
/// may be asked under any ruleset.
[[nodiscard]] bool owes_reform_test(const PieceScope& piece);
void complete_reform(Step& step, Unit& unit);

} // namespace sandtable::rules
