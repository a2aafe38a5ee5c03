#pragma once

#include "sandtable/geometry/spatial_index.hpp"
#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// How tall a piece is, for seeing over others. Throws expr::Error if the ruleset's expression fails.
[[nodiscard]] double stature_of(const Ruleset& ruleset, const Battle& battle, const Report& report, Subject piece);

/// Who sees whom. What it is given must outlive it.
class Sight {
public:
    /// How high above the table a piece stands and reaches.
    struct Height {
        double ground = 0;
        double top = 0;
    };

    Sight(const Ruleset& ruleset, const Battle& battle, const Report& report);

    /// Whether a line from the middle of some base of one piece to the middle of some base of the other is clear.
    /// Facing plays no part. Nobody sees a hidden piece, or one in reserve. Under the sequence of play a skirmish line
    /// counts as bases all along its length.
    [[nodiscard]] bool sees(Subject from, Subject to) const;
    /// Nothing where the ruleset lets nobody see over anything. The piece must be on the table.
    [[nodiscard]] Height height_of(Subject piece) const;
    /// The ground on which a unit blocks sight from or to that height; none if units do not.
    [[nodiscard]] const std::vector<Box>& blocked_by(std::size_t unit, Height height) const;
    /// The terrain that blocks sight from or to that height.
    [[nodiscard]] std::vector<const Region*> screens(Height height) const;
    /// The unit that the piece is or stands in, which never blocks its sight.
    [[nodiscard]] std::optional<std::size_t> own_unit(Subject piece) const;
    [[nodiscard]] std::span<const Stand> stands_of(Subject piece) const;

private:
    /// Terrain that blocks sight, except for a piece whose ground or top is above its own.
    struct Obstacle {
        const Region* region = nullptr;
        Height height{unbounded, unbounded};

        [[nodiscard]] bool blocks(Height other) const {
            return within(other.ground, height.ground) && within(other.top, height.top);
        }
    };

    /// Null unless the piece is a unit whose skirmish lines count as whole.
    [[nodiscard]] const Footprint* whole_lines(Subject piece) const;

    const Ruleset& ruleset_;
    const Battle& battle_;
    const Report& report_;
    std::vector<Obstacle> screens_;
    SpatialIndex screen_index_;
    mutable std::map<Subject, Height> heights_;            ///< As they are asked for.
    mutable std::map<std::size_t, Footprint> whole_lines_; ///< By unit, as they are asked for.
};

} // namespace sandtable::rules
