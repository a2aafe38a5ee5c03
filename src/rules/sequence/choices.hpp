#pragma once

#include "rules/actions/step.hpp"
#include "sandtable/rules/alternatives.hpp"

// The choices that rules put to players.
namespace sandtable::rules {

/// The first `most` that are open to the chooser, whose occasion has the target that the choice was put with.
[[nodiscard]] Alternatives options_of(const PieceScope& chooser, const ChoiceRule& choice, std::size_t most);
/// A choice is put only once at a time for each target, but any number of cards may be due.
void owe_pick(Step& step, Subject subject, OwedPick pick);

} // namespace sandtable::rules
