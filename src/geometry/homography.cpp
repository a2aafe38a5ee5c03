#include "sandtable/geometry/homography.hpp"

#include <algorithm>

namespace sandtable {
namespace {

using Matrix3 = std::array<std::array<double, 3>, 3>;

bool goes_round_convexly(const Homography::Corners& corners) {
    int sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec in = corners.at((i + 1) % 4) - corners.at(i);
        const Vec out = corners.at((i + 2) % 4) - corners.at((i + 1) % 4);
        const double least = 1e-3 * norm(in) * norm(out);
        sum += cross(in, out) > least ? 1 : cross(in, out) < -least ? -1 : 0;
    }
    return std::abs(sum) == 4;
}

/// Takes (0, 0), (1, 0), (1, 1) and (0, 1) to the corners.
Matrix3 from_unit_square(const Homography::Corners& corners) {
    const auto [a, b, c, d] = corners;
    const Vec excess = a - b + c - d;
    const double area = cross(b - c, d - c);
    const double g = cross(excess, d - c) / area;
    const double h = cross(b - c, excess) / area;
    const Vec first = b * (1 + g) - a;
    const Vec second = d * (1 + h) - a;
    return {{{first.x, second.x, a.x}, {first.y, second.y, a.y}, {g, h, 1}}};
}

Matrix3 inverse_matrix(const Matrix3& m) {
    Matrix3 result{};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const auto& next = m.at((column + 1) % 3);
            const auto& last = m.at((column + 2) % 3);
            result.at(row).at(column) =
                next.at((row + 1) % 3) * last.at((row + 2) % 3) - next.at((row + 2) % 3) * last.at((row + 1) % 3);
        }
    }
    const double determinant = m[0][0] * result[0][0] + m[0][1] * result[1][0] + m[0][2] * result[2][0];
    for (auto& row : result) {
        std::ranges::transform(row, row.begin(), [&](double value) { return value / determinant; });
    }
    return result;
}

} // namespace

std::optional<Homography> Homography::between(const Corners& from, const Corners& to) {
    if (!goes_round_convexly(from) || !goes_round_convexly(to)) {
        return std::nullopt;
    }
    const Matrix3 back = inverse_matrix(from_unit_square(from));
    const Matrix3 forth = from_unit_square(to);
    Homography result;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            for (std::size_t k = 0; k < 3; ++k) {
                result.matrix_.at(row).at(column) += forth.at(row).at(k) * back.at(k).at(column);
            }
        }
    }
    return result;
}

std::optional<Vec> Homography::operator()(Vec point) const {
    const auto times = [&](const std::array<double, 3>& row) { return row[0] * point.x + row[1] * point.y + row[2]; };
    const double scale = times(matrix_[2]);
    return scale > 1e-9 ? std::optional(Vec{times(matrix_[0]), times(matrix_[1])} * (1 / scale)) : std::nullopt;
}

} // namespace sandtable
