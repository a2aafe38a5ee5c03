#pragma once

#include "sandtable/geometry/spatial_index.hpp"
#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// Who sees whom. What it is given must outlive it.
class Sight {
public:
    Sight(const Ruleset& ruleset, const Battle& battle, const Report& report);

    /// Whether a line from the middle of some base of one piece to the middle of some base of the other is clear.
    /// Facing plays no part. Nobody sees a hidden piece, or one in reserve. Under the sequence of play a skirmish line
    /// counts as bases all along its length.
    [[nodiscard]] bool sees(Subject from, Subject to) const;
    /// The ground on which a unit blocks the sight of others; none if units do not.
    [[nodiscard]] const std::vector<Box>& blocked_by(std::size_t unit) const;
    /// The terrain that blocks sight.
    [[nodiscard]] const std::vector<const Region*>& screens() const { return screens_; }
    /// The unit that the piece is or stands in, which never blocks its sight.
    [[nodiscard]] std::optional<std::size_t> own_unit(Subject piece) const;
    [[nodiscard]] std::span<const Stand> stands_of(Subject piece) const;

private:
    /// Null unless the piece is a unit whose skirmish lines count as whole.
    [[nodiscard]] const Footprint* whole_lines(Subject piece) const;

    const Battle& battle_;
    const Report& report_;
    std::vector<const Region*> screens_;
    SpatialIndex screen_index_;
    bool units_block_;
    mutable std::map<std::size_t, Footprint> whole_lines_; ///< By unit, as they are asked for.
};

} // namespace sandtable::rules
