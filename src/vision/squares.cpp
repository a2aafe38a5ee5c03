#include "squares.hpp"

#include "quad.hpp"

#include <numeric>

namespace sandtable::vision {
namespace {

/// The share by which a square is larger than the true one.
struct Swell {
    double share = 0;
    double variance = 0; ///< By the noise of its corners alone.
};

Swell swell_of(const Square& square, const Box& truth) {
    const Vec middle = middle_of(square.corners);
    const Quad true_corners = truth.corners();
    const auto product = [&](Vec a, Vec b) {
        const Vec line = square.sight_line;
        return cross(line, a) * cross(line, b) / (square.sigma.across * square.sigma.across) +
               dot(line, a) * dot(line, b) / (square.sigma.along * square.sigma.along);
    };
    double weight = 0;
    double moment = 0;
    for (std::size_t i = 0; i < true_corners.size(); ++i) {
        const Vec arm = true_corners[i] - truth.centre;
        weight += product(arm, arm);
        moment += product(arm, square.corners[i] - middle - arm);
    }
    return {moment / weight, 1 / weight};
}

} // namespace

void Square::raise(double height) {
    for (Vec& corner : corners) {
        corner = corner - parallax(corner) * height;
    }
}

void Square::add_residuals(const Box& truth, double scale, std::vector<double>& out) const {
    const Vec shift = middle_of(corners) - truth.centre;
    out.insert(out.end(), {shift.x * scale / sigma.middle, shift.y * scale / sigma.middle});
    // The part of its swell that is excused leaves just so much as is a fair residual.
    const Swell swell = swell_of(*this, truth);
    const double excused = swell.share * (1 - std::sqrt(swell.variance / (swell.variance + sigma.swell * sigma.swell)));
    const Quad true_corners = truth.grown(truth.half_width * excused).corners();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec off = (corners[i] - true_corners[i] - shift) * scale;
        out.insert(out.end(), {cross(sight_line, off) / sigma.across, dot(sight_line, off) / sigma.along});
    }
}

double Square::miss(const Box& truth) const {
    std::vector<double> residuals;
    add_residuals(truth, 1, residuals);
    return std::sqrt(std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0) / 8);
}

Box average_of(std::span<const Square> squares, double side) {
    Vec middle;
    Vec right;
    double weight = 0;
    for (const Square& square : squares) {
        const Quad& c = square.corners;
        const Vec sideways = c[1] + c[2] - c[0] - c[3];
        const Vec back = c[2] + c[3] - c[0] - c[1];
        // The corners' coordinates along any one axis are enough to tell which way the card faces.
        const auto right_by = [&](Vec axis) {
            return axis * dot(axis, sideways) + Vec{axis.y, -axis.x} * dot(axis, back);
        };
        const auto weight_of = [&](double sigma) { return square.trust / (sigma * sigma); };
        right = right + right_by(square.sight_line) * weight_of(square.sigma.along) +
                right_by({-square.sight_line.y, square.sight_line.x}) * weight_of(square.sigma.across);
        middle = middle + middle_of(c) * weight_of(square.sigma.middle);
        weight += weight_of(square.sigma.middle);
    }
    return {middle * (1 / weight), norm(right) > 0 ? right * (1 / norm(right)) : Vec{1, 0}, side / 2, side / 2};
}

Rise settle(std::span<Square> squares, double side, double sigma) {
    const Box average = average_of(squares, side);
    const auto weight_of = [](const Square& square, double own_sigma) {
        return square.trust / (own_sigma * own_sigma);
    };
    Vec mean_parallax;
    double middles = 0;
    for (const Square& square : squares) {
        mean_parallax =
            mean_parallax + square.parallax(middle_of(square.corners)) * weight_of(square, square.sigma.middle);
        middles += weight_of(square, square.sigma.middle);
    }
    mean_parallax = mean_parallax * (1 / middles);
    // Every residual is linear in the height, so this is a weighted regression on their slopes.
    Rise rise;
    double moment = 0;
    const auto add = [&](double slope, double residual, double weight) {
        rise.weight += weight * slope * slope;
        moment += weight * slope * residual;
    };
    for (const Square& square : squares) {
        const Vec middle = middle_of(square.corners);
        const Vec slope = square.parallax(middle) - mean_parallax;
        add(slope.x, middle.x - average.centre.x, weight_of(square, square.sigma.middle));
        add(slope.y, middle.y - average.centre.y, weight_of(square, square.sigma.middle));
        const Swell swell = swell_of(square, average);
        add(square.lean, swell.share, square.trust / (swell.variance + square.sigma.swell * square.sigma.swell));
    }
    rise.height = moment / (rise.weight + 1 / (sigma * sigma));
    for (Square& square : squares) {
        square.raise(rise.height);
    }
    return rise;
}

} // namespace sandtable::vision
