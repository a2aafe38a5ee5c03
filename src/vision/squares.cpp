#include "squares.hpp"

#include "quad.hpp"

#include <numeric>

namespace sandtable::vision {

void Square::add_residuals(const Box& truth, double scale, std::vector<double>& out) const {
    const Vec shift = middle_of(corners) - truth.centre;
    out.insert(out.end(), {shift.x * scale / sigma.middle, shift.y * scale / sigma.middle});
    const Quad true_corners = truth.corners();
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

} // namespace sandtable::vision
