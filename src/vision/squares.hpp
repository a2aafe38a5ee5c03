#pragma once

#include "sandtable/vision/tags.hpp"

#include <span>

// Laying one true square over several measurements of it.
namespace sandtable::vision {

/// Standard deviations in millimetres. A card is never quite flat, and that shifts its corners only along the line to
/// the camera, so they are far surer across that line.
struct Uncertainty {
    double middle = 1;
    double across = 1; ///< Of each corner about the middle.
    double along = 1;
};

/// A card's black square on the table, as one photograph or its known place has it.
struct Square {
    Quad corners;
    Vec sight_line{1, 0}; ///< A unit vector.
    Uncertainty sigma;
    double trust = 1;

    /// Appends how far it is from a true square, in standard deviations, times `scale`.
    void add_residuals(const Box& truth, double scale, std::vector<double>& out) const;
    /// The root mean square of those.
    [[nodiscard]] double miss(const Box& truth) const;
};

/// The square of that side which fits them best.
[[nodiscard]] Box average_of(std::span<const Square> squares, double side);

} // namespace sandtable::vision
