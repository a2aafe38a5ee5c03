#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// Ranges, and the numbers that a ruleset lacks.
namespace sandtable::rules {

struct Shooting {
    double range = 0;
    bool all_round = false; ///< Otherwise only into its front arc.
};

/// Unset if the unit cannot shoot, or its range is not known. Throws expr::Error.
[[nodiscard]] std::optional<Shooting> shooting_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                                  std::size_t unit);

/// What an expression comes to or, if that is not known, the blanks that it needs.
struct Reckoning {
    std::optional<double> number;
    Blanks blanks;
};
/// Throws expr::Error if the expression fails. A value that is not known is no failure.
[[nodiscard]] Reckoning reckon(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject subject,
                               const expr::Expression& expression, const std::string& target = {});

/// Why an expression gave no number.
[[nodiscard]] Message explained(const Ruleset& ruleset, const expr::Error& error);

/// Every blank that the battle's troops could need.
[[nodiscard]] Blanks blanks_of(const Ruleset& ruleset, const Battle& battle, const Report& report);

} // namespace sandtable::rules
