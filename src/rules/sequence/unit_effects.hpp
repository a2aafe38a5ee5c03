#pragma once

#include "rules/actions/step.hpp"

// The effects that change how a unit stands. They cost it nothing, and no phase or order holds them back.
namespace sandtable::rules {

/// Never more than it has lost.
void regain_bases(Step& step, Subject subject, int count, bool crew);
/// A unit that cannot make the formation stays as it is, and the log says why.
void form_by_rule(Step& step, Subject subject, const std::string& formation);
/// About its middle. `toward` and `away` go by the scope's target.
void turn_by_rule(Step& step, const PieceScope& scope, std::optional<effect::Way> way, double degrees);

} // namespace sandtable::rules
