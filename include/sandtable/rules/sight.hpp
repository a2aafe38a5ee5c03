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
    /// Facing plays no part. Nobody sees a hidden piece, or one in reserve.
    [[nodiscard]] bool sees(Subject from, Subject to) const;
    /// The terrain that blocks sight.
    [[nodiscard]] const std::vector<const Region*>& screens() const { return screens_; }
    /// The unit that the piece is or stands in, which never blocks its sight.
    [[nodiscard]] std::optional<std::size_t> own_unit(Subject piece) const;
    [[nodiscard]] std::span<const Stand> stands_of(Subject piece) const;

private:
    const Battle& battle_;
    const Report& report_;
    std::vector<const Region*> screens_;
    SpatialIndex screen_index_;
    bool units_block_;
};

} // namespace sandtable::rules
