#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// The battle after an action, or why it may not be done. Pure. Given the battle's report, a move need not lay
/// the pieces out again.
[[nodiscard]] Outcome apply(const Ruleset& ruleset, const Battle& battle, const Action& action,
                            const Report* checked = nullptr);
/// The same for several in order: all of them, or the first refusal.
[[nodiscard]] Outcome apply_all(const Ruleset& ruleset, const Battle& battle, const Actions& actions);

/// The same battle under other rules. Whatever uses an id that they lack is kept, and marked as orphaned.
[[nodiscard]] Game under_ruleset(const Game& game, const std::shared_ptr<const Ruleset>& ruleset);

/// The rectangle whose front corners the pieces wheel about: one unit's formed body, or all the bases of several in
/// the facing of the first. Unset if none is on the table.
[[nodiscard]] std::optional<Box> wheeling_box(const Ruleset& ruleset, const Battle& battle, const Ids& ids);
/// The longest path of any corner of the bases in a motion.
[[nodiscard]] double furthest_travel(const Footprint& footprint, const Motion& motion);

} // namespace sandtable::rules
