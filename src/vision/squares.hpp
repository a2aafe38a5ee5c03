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
    double swell = 0; ///< The share by which focus and glare make the whole of it seem larger or smaller.
};

/// A card's black square on the table, as one photograph or its known place has it.
struct Square {
    Quad corners;
    Vec sight_line{1, 0}; ///< A unit vector.
    Uncertainty sigma;
    double trust = 1;
    Vec foot;        ///< The point of the table that is under the camera.
    double lean = 0; ///< One over the camera's height above the card. Zero for a known place.

    /// How a point of it seems to move for each millimetre that the card lies higher than was thought.
    [[nodiscard]] Vec parallax(Vec point) const { return (point - foot) * lean; }
    void raise(double height);
    /// Appends how far it is from a true square, in standard deviations, times `scale`.
    void add_residuals(const Box& truth, double scale, std::vector<double>& out) const;
    /// The root mean square of those.
    [[nodiscard]] double miss(const Box& truth) const;
};

/// The square of that side which fits them best.
[[nodiscard]] Box average_of(std::span<const Square> squares, double side);

/// How much higher a card lies than its squares were drawn.
struct Rise {
    double height = 0;
    double weight = 0; ///< One over its variance, by the squares alone.
};

/// Redraws the squares at the height at which they best agree with each other and with their true side. `sigma` is the
/// standard deviation of that height beforehand.
Rise settle(std::span<Square> squares, double side, double sigma);

} // namespace sandtable::vision
