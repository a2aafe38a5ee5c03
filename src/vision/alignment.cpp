#include "alignment.hpp"

#include "least_squares.hpp"
#include "quad.hpp"
#include "sandtable/model/limits.hpp"

#include <numeric>

// Places on a card are in cells from its middle, x to the right and y to the rear.
namespace sandtable::vision {
namespace {

constexpr int code_cells = 6;
constexpr Quad black_square{{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}};

Vec middle_of_cell(int row, int column) {
    return {column - 4.5, row - 4.5};
}

/// The line between a black cell and a white one.
struct CellEdge {
    Vec middle;
    Vec to_white;
    double lopsided = 0; ///< 1 if only the black beside it is one cell thick, -1 if only the white is.
    double offset = 0;   ///< How far toward white the picture has it.
    double weight = 0;   ///< Zero where the picture does not show it.
};

std::vector<CellEdge> edges_of(const TagCells& cells) {
    const auto is_white = [&](Vec at) {
        return std::max(std::abs(at.x), std::abs(at.y)) < 5 &&
               cells[static_cast<std::size_t>(at.y + 5)][static_cast<std::size_t>(at.x + 5)];
    };
    std::vector<CellEdge> edges;
    for (int row = 0; row + 1 < card_cells; ++row) {
        for (int column = 0; column + 1 < card_cells; ++column) {
            const bool white = cells[row][column];
            for (const auto& [next, way] :
                 {std::pair(cells[row][column + 1], Vec{1, 0}), {cells[row + 1][column], {0, 1}}}) {
                if (next != white) {
                    CellEdge& edge = edges.emplace_back(middle_of_cell(row, column) + way * 0.5, white ? -way : way);
                    edge.lopsided = (is_white(edge.middle + edge.to_white * 1.5) ? 1 : 0) -
                                    (is_white(edge.middle - edge.to_white * 1.5) ? 0 : 1);
                }
            }
        }
    }
    return edges;
}

/// Each edge is judged by the black and white on its own two sides, so a shadow over part of the card does not move it.
void measure_edge(CellEdge& edge, const QImage& grey, const QTransform& to_pixels) {
    constexpr int steps = 4;
    constexpr double widest_in_pixels = 4;
    const auto pixels_along = [&](Vec way) {
        return mapped(to_pixels, edge.middle + way * 0.5) - mapped(to_pixels, edge.middle - way * 0.5);
    };
    const Vec middle = mapped(to_pixels, edge.middle);
    const Vec across = pixels_along(edge.to_white);
    const Vec along = pixels_along({edge.to_white.y, edge.to_white.x}) * 0.25;
    const double reach = std::min(0.5, widest_in_pixels / norm(across));
    std::array<double, 2 * steps + 1> profile{};
    for (int step = -steps; step <= steps; ++step) {
        const Vec at = middle + across * (reach * step / steps);
        profile.at(step + steps) = (grey_at(grey, at - along) + grey_at(grey, at) + grey_at(grey, at + along)) / 3;
    }
    const double black = profile.front();
    const double white = profile.back();
    const bool shows = white > 1.08 * black + 2;
    const double mean = (std::reduce(profile.begin(), profile.end()) - (black + white) / 2) / (2 * steps);
    edge.offset = shows ? std::clamp(0.5 - (mean - black) / (white - black), -0.5, 0.5) * 2 * reach : 0;
    edge.weight = shows ? (white - black) / (white + black) : 0;
}

/// How a small change of perspective, the first eight unknowns, moves a point.
Vec displacement(std::span<const double> u, Vec at) {
    const double perspective = (u[6] * at.x + u[7] * at.y) / 4;
    return {u[0] + u[1] * at.x + u[2] * at.y + perspective * at.x,
            u[3] + u[4] * at.x + u[5] * at.y + perspective * at.y};
}

/// What the unknowns leave of an edge's offset. The last four are, across and along the card, how far white has
/// bled into black and how far blur shifts an edge that is lopsided.
double edge_miss(std::span<const double> u, const CellEdge& edge) {
    const auto bias = u.subspan(edge.to_white.x == 0 ? 8 : 10);
    return dot(displacement(u, edge.middle), edge.to_white) + bias[0] + bias[1] * edge.lopsided - edge.offset;
}

/// The greys of the cells that carry the number, row by row, with a mean of 0 and a length of 1.
std::vector<double> code_greys(const QImage& grey, const QTransform& to_pixels) {
    std::vector<double> greys;
    for (int row = 2; row < 2 + code_cells; ++row) {
        for (int column = 2; column < 2 + code_cells; ++column) {
            greys.push_back(std::log(10 + grey_at(grey, mapped(to_pixels, middle_of_cell(row, column)))));
        }
    }
    const double mean = std::reduce(greys.begin(), greys.end()) / (code_cells * code_cells);
    std::ranges::for_each(greys, [mean](double& each) { each -= mean; });
    const double length = std::sqrt(std::inner_product(greys.begin(), greys.end(), greys.begin(), 1e-9));
    std::ranges::for_each(greys, [length](double& each) { each /= length; });
    return greys;
}

double likeness_to(const std::vector<double>& greys, const TagCells& cells) {
    double sum = 0;
    double whites = 0;
    for (int row = 0; row < code_cells; ++row) {
        for (int column = 0; column < code_cells; ++column) {
            const double white = cells[row + 2][column + 2] ? 1 : 0;
            sum += white * greys[row * code_cells + column];
            whites += white;
        }
    }
    return sum / std::sqrt(whites * (1 - whites / (code_cells * code_cells)));
}

} // namespace

TagMatch best_match(const QImage& grey, const Quad& square, std::span<const int> tags) {
    TagMatch best;
    Quad corners = square;
    for (int turn = 0; turn < 4; ++turn) {
        std::ranges::rotate(corners, corners.begin() + 1);
        const std::vector<double> greys =
            code_greys(grey, transform_between(black_square, corners).value_or(QTransform()));
        for (const int tag : tags) {
            if (const double likeness = likeness_to(greys, tag_cells(tag)); likeness > best.likeness) {
                best = {{tag, corners}, likeness};
            }
        }
    }
    return best;
}

std::optional<Sighting> aligned(const QImage& grey, const Sighting& rough) {
    constexpr int rounds = 9;
    constexpr double least_shown = 0.85;
    constexpr double least_likeness = 0.65;
    std::vector<CellEdge> edges = edges_of(tag_cells(rough.tag));
    Sighting fitted = rough;
    std::vector<double> change(12);
    for (int round = 0; round < rounds; ++round) {
        const auto to_pixels = transform_between(black_square, fitted.corners);
        if (!to_pixels) {
            return std::nullopt;
        }
        std::fill_n(change.begin(), 8, 0);
        const double stray = std::min(round < 2 ? 0.5 : 0.15, 12 / side_of(fitted.corners));
        for (CellEdge& edge : edges) {
            measure_edge(edge, grey, *to_pixels);
            edge.weight /= std::hypot(1, edge_miss(change, edge) / stray);
        }
        minimise(change, [&](std::span<const double> u, std::vector<double>& out) {
            std::ranges::transform(edges, std::back_inserter(out),
                                   [&](const CellEdge& edge) { return edge.weight * edge_miss(u, edge); });
        });
        std::ranges::transform(black_square, fitted.corners.begin(),
                               [&](Vec corner) { return mapped(*to_pixels, corner + displacement(change, corner)); });
    }
    double shown = 0;
    double squares = 0;
    for (const CellEdge& edge : edges) {
        shown += edge.weight > 0 ? 1 : 0;
        squares += edge.weight > 0 ? std::pow(edge_miss(change, edge), 2) : 0;
    }
    if (shown < least_shown * static_cast<double>(edges.size())) {
        return std::nullopt;
    }
    std::array<int, limits::tags> family{};
    std::iota(family.begin(), family.end(), 0);
    const TagMatch match = best_match(grey, fitted.corners, family);
    // Eight coordinates come from all the edges, and corners are twice as unsure as the average point.
    fitted.noise = 2 * std::sqrt(squares / shown * 8 / shown) * side_of(fitted.corners) / 8;
    const bool is_it =
        match.sighting.tag == rough.tag && match.sighting.corners == fitted.corners && match.likeness >= least_likeness;
    return is_it ? std::optional(fitted) : std::nullopt;
}

} // namespace sandtable::vision
