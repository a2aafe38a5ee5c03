#pragma once

#include "sandtable/model/report.hpp"

// Fitting one shape to bases as they lie. This is geometry alone; docs/measuring.md gives the rules in words.
namespace sandtable::recognition {

/// A base, or a gun with its crew, by its centre.
struct Spot {
    Vec centre;
    double facing = 0;
    Role role = Role::Troop;

    [[nodiscard]] static Spot of(Pose front, Size size, Role role = Role::Troop) {
        return {Box::at(front, size).centre, front.facing, role};
    }
    [[nodiscard]] Pose pose(Size size) const { return {centre + ahead_of(facing) * (size.depth / 2), facing}; }
    [[nodiscard]] Box box(Size size) const { return {centre, right_of(facing), size.width / 2, size.depth / 2}; }
};
using Spots = std::vector<Spot>;
using Indices = std::vector<std::size_t>;

/// What the spots are measured against.
struct FitLimits {
    Size cell;
    Vec least_step; ///< Between the centres of neighbours in a grid: along a rank, and along a file.
    Vec most_step;
    Tolerance tolerance;
    double stagger = 0;        ///< How much further a base may be ahead of or behind its place.
    bool gaps_allowed = false; ///< In a ring.
    Message noun;              ///< What one base is called.

    [[nodiscard]] double slack() const { return tolerance.length + stagger; }
};

/// One way in which the spots fail to make the shape.
struct Flaw {
    Indices spots;
    Message text; ///< A clause: "the short rank is in front".
    std::optional<double> measured;
    std::optional<double> limit;
};
using Flaws = std::vector<Flaw>;

struct Fit {
    double facing = 0;
    int files = 0; ///< 0 unless it is a grid.
    int front = 0;
    std::vector<Indices> ranks; ///< From the front, each from the left. Other shapes have one, in no order.
    std::size_t leader = 0;     ///< The spot in the middle of the front.
    Spots places;               ///< Where each spot would be in the perfect shape; only with Effort::Explain.
    Flaws flaws;
    bool plain = false; ///< This is plainly what was meant, however many spots are at fault.
};

/// A verdict is quick, and says only whether there are flaws. An explanation finds the fewest spots to blame.
enum class Effort { Verdict, Explain };

/// The grid that the spots make, if they make one.
[[nodiscard]] std::optional<Fit> exact_grid(const Spots& spots, const FitLimits& fit_limits);
/// The widths that the spots may have been meant to have.
[[nodiscard]] std::vector<int> likely_files(const Spots& spots, const FitLimits& fit_limits);
[[nodiscard]] Fit nearest_grid(const Spots& spots, const FitLimits& fit_limits, int files);

// Where a shape has several sides that could be its front, it takes the one nearest to `front`.
[[nodiscard]] Fit fit_four_faces(const Spots& spots, const FitLimits& fit_limits, double front, Effort effort);
[[nodiscard]] Fit fit_outward_block(const Spots& spots, const FitLimits& fit_limits, double front, Effort effort);
[[nodiscard]] Fit fit_ring(const Spots& spots, const FitLimits& fit_limits, Effort effort);
/// Centred ranks, as wide as the `rows` of `shape`. A short last one may sit anywhere within the width of a full one.
[[nodiscard]] Fit fit_rows(const Spots& spots, const FitLimits& fit_limits, const Measurements& shape, Effort effort);
/// Bases anyhow, which hang together by gaps of no more than `reach`.
[[nodiscard]] Fit fit_cloud(const Spots& spots, const FitLimits& fit_limits, double reach, Effort effort);
/// The order nearest to `wished` in which a cloud can lose its bases and still hang together.
[[nodiscard]] Indices thinning_order(const std::vector<Stand>& stands, Indices wished, double reach,
                                     Tolerance tolerance);

/// The mean facing, counting facings a `period` apart as one. Where some are further from it than `angle`, the mean
/// of the greatest number that agree.
[[nodiscard]] double common_facing(const Spots& spots, double angle, double period = 360);
[[nodiscard]] double median_of(std::vector<double> values);
/// "third", "21st"
[[nodiscard]] Message ordinal_of(std::size_t number);
[[nodiscard]] Flaw turned_flaw(std::size_t spot, const Message& name, double degrees, const FitLimits& fit_limits);
[[nodiscard]] std::size_t blamed_count(const Flaws& flaws);

/// Lays the best of the patterns over the spots, each turned by its `facing`, so that most of them coincide.
/// Answers each spot's place. A pattern has as many spots of each role as there are.
struct Overlay {
    Spots pattern;
    double facing = 0;
};
[[nodiscard]] Spots overlaid(const Spots& spots, const std::vector<Overlay>& patterns);
/// Turns the places a little to where the spots lie, since a long shape magnifies any error in its mean facing.
void align_places(Spots& places, const Spots& spots);
/// The places in the order of the spots that take them, each going to the nearest that is free.
[[nodiscard]] Spots nearest_places(const Spots& spots, const Spots& places);
/// The same with the least movement in all; slower.
[[nodiscard]] Spots cheapest_places(const Spots& spots, const Spots& places);
/// The length that stands for taking a spot to a place, turning included.
[[nodiscard]] double effort_between(const Spot& spot, const Spot& place);
/// Blames the spots that are off their places instead, if they are no more than those blamed already.
void prefer_strays(Fit& fit, const Spots& spots, const FitLimits& fit_limits);

} // namespace sandtable::recognition
