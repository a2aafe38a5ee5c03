#pragma once

#include "sandtable/model/battle.hpp"

#include <functional>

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
        Vec at;                     ///< Of the middle of its front.
        double depth_weight = 1;    ///< How much worse it is to be out of line than to one side.
        std::vector<Bounds> beside; ///< Places next to these are tried too.
    };

    /// Bad going is taken from the start.
    GroundPlan(const Game& game, const Bounds& zone, double facing);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Bounds& extent() const { return extent_; }
    /// The upright rectangle round a box on the table.
    [[nodiscard]] Bounds local(const Box& box) const;

    void keep_gaps(double between_units, double round_characters);
    void take(const Bounds& area, Use use) { taken_.emplace_back(area, use); }
    /// `give_back` frees whatever has been taken since `mark`.
    [[nodiscard]] std::size_t mark() const { return taken_.size(); }
    void give_back(std::size_t mark) { taken_.resize(mark); }

    /// The free rectangle nearest to the wish that `will_do`.
    [[nodiscard]] std::optional<Bounds> find(const Wish& wish, const std::function<bool(const Bounds&)>& will_do) const;

private:
    using Span = std::pair<double, double>;

    void take_bad_going(const Region& region);
    [[nodiscard]] double gap_between(Use a, Use b) const;
    [[nodiscard]] std::vector<double> rows_for(const Wish& wish) const;
    /// Where the left side of the rectangle may be, with its front at `y`.
    [[nodiscard]] std::vector<Span> free_spans(const Wish& wish, double y) const;
    [[nodiscard]] Span inside_zone(Size size, double y) const;

    Bounds zone_;
    Frame frame_;
    Bounds extent_;
    double unit_gap_ = 0;
    double character_gap_ = 0;
    std::vector<std::pair<Bounds, Use>> taken_;
};

} // namespace sandtable::planning
