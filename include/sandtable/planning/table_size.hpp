#pragma once

#include "sandtable/model/action.hpp"

// Settling a size of the table that photographs of its cards contradict.
namespace sandtable::planning {

/// No printer is believed to have changed the size of the cards by more than this share.
inline constexpr double most_print_error = 0.12;

/// Whether the two are as near as photographs can tell.
[[nodiscard]] bool sizes_agree(Size measured, Size by_cards);

/// The size at which the table cards were printed, over their size in the battle, if they make the table `by_cards` and
/// a tape makes it `measured`. Unset if the two agree, or if printing cannot explain how they differ.
[[nodiscard]] std::optional<double> misprint_of(Size measured, Size by_cards);

/// Gives the table its measured size and, if they were misprinted, the table cards theirs.
[[nodiscard]] Actions table_as_measured(const Battle& battle, Size measured, Size by_cards);

} // namespace sandtable::planning
