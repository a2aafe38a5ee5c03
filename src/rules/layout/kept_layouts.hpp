#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// What `arrange` answers. Each thread keeps its latest layouts, so a unit is laid out again only once something has
/// changed that its layout can rest on, and one that has only moved is only put down again.
[[nodiscard]] std::shared_ptr<const Arrangement> layout_of(const Ruleset& ruleset, const Unit& unit,
                                                           Tolerance tolerance);

} // namespace sandtable::rules
