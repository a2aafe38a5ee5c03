#pragma once

#include "sandtable/model/battle.hpp"

#include <functional>
#include <map>

namespace sandtable::planning {

/// The free ground of a deployment zone, in the coordinates of those who deploy: x to their right, y to their rear,
/// from the middle of the zone.
class GroundPlan {
public:
    enum class Use { Terrain, Character, Unit };

    /// What is to be placed, and where it would best be.
    struct Wish {
        Size size;
        Use use = Use::Unit;
        Vec at;                         ///< Of the middle of its front.
        double depth_weight = 1;        ///< How much worse it is to be out of line than to one side.
        std::vector<Bounds> beside;     ///< Places next to these are tried too.
        std::optional<Bounds> touching; ///< No place that is clear of this will do.
    };

    /// Bad going is taken from the start, with any ground that some troops may not enter or halt in.
    GroundPlan(const Game& game, const Bounds& zone, double facing);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Bounds& extent() const { return extent_; }
    /// The upright rectangle round a box on the table.
    [[nodiscard]] Bounds local(const Box& box) const;

    void keep_gaps(double between_units, double round_characters);
    void take(const Bounds& area, Use use);
    /// `give_back` frees whatever has been taken since `mark`.
    [[nodiscard]] std::size_t mark() const { return taken_.size(); }
    void give_back(std::size_t mark);

    /// The free rectangle nearest to the wish that `will_do`.
    [[nodiscard]] std::optional<Bounds> find(const Wish& wish, const std::function<bool(const Bounds&)>& will_do);

private:
    using Span = std::pair<double, double>;
    /// The rear edge and the use that some taken areas share.
    using Line = std::pair<double, Use>;
    /// What a row has no room for, so long as the first `mark` areas stay taken.
    struct Crowding {
        Size size;
        Use use = Use::Unit;
        std::size_t mark = 0;
    };

    void take_bad_going(const Region& region);
    [[nodiscard]] double widest_gap() const;
    [[nodiscard]] double gap_between(Use a, Use b) const;
    [[nodiscard]] std::vector<double> rows_for(const Wish& wish) const;
    /// Where in `range` the left side of the rectangle may be, with its front at `y`.
    [[nodiscard]] std::vector<Span> free_spans(const Wish& wish, double y, Span range) const;
    [[nodiscard]] bool known_full(const Wish& wish, double y) const;
    [[nodiscard]] Span inside_zone(Size size, double y) const;

    Bounds zone_;
    Frame frame_;
    Bounds extent_;
    double unit_gap_ = 0;
    double character_gap_ = 0;
    std::vector<Line> taken_; ///< In order; each area is in `lines_`.
    std::map<Line, std::vector<Bounds>> lines_;
    double deepest_ = 0;
    std::map<double, std::vector<Crowding>> full_rows_;
};

} // namespace sandtable::planning
