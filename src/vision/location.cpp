// Where a network puts each card, and how surely.
#include "network.hpp"
#include "quad.hpp"

namespace sandtable::vision {
namespace {

/// Views of a card that lay still agree to this many millimetres, or this many standard deviations.
constexpr double most_spread = 3;
constexpr double most_spread_sigmas = 4;

double spread_of(std::span<const Square> squares) {
    double furthest = 0;
    for (const Square& one : squares) {
        for (const Square& other : squares) {
            for (std::size_t i = 0; i < one.corners.size(); ++i) {
                furthest = std::max(furthest, norm(one.corners[i] - other.corners[i]));
            }
        }
    }
    return furthest;
}

/// A card's middle, its facing and its rise; or the slopes of those.
struct Lie {
    Vec middle;
    Vec right;
    double rise = 0;
};

} // namespace

void Network::pass_on_doubt(std::span<const std::size_t> photos, std::span<const double> covariance) {
    constexpr double nudge = 1e-6;
    std::vector<Square> squares;
    const auto lies_at = [&](std::span<const double> values) {
        adopt(photos, values);
        std::vector<Lie> lies(cards.size());
        for (std::size_t i = 0; i < cards.size(); ++i) {
            if (is_seen(cards[i])) {
                const double rise = settle_squares(cards[i], squares).height;
                const Box average = average_of(squares, 1);
                lies[i] = {average.centre, average.right, rise};
            }
        }
        return lies;
    };
    const std::vector<double> unknowns = unknowns_of(photos);
    std::vector<std::vector<Lie>> nudged;
    for (std::size_t i = 0; i < unknowns.size(); ++i) {
        std::vector<double> values = unknowns;
        values[i] += nudge;
        nudged.push_back(lies_at(values));
    }
    const std::vector<Lie> lies = lies_at(unknowns);
    std::vector<Lie> slopes(unknowns.size());
    for (std::size_t number = 0; number < cards.size(); ++number) {
        for (std::size_t i = 0; i < slopes.size(); ++i) {
            const Lie& from = lies[number];
            const Lie& to = nudged[i][number];
            slopes[i] = {(to.middle - from.middle) * (1 / nudge), (to.right - from.right) * (1 / nudge),
                         (to.rise - from.rise) / nudge};
        }
        double shift = 0;
        double turn = 0;
        double rise = 0;
        for (std::size_t i = 0; i < slopes.size(); ++i) {
            for (std::size_t j = 0; j < slopes.size(); ++j) {
                const double shared = covariance[i * slopes.size() + j] * misfit_ * misfit_;
                shift += dot(slopes[i].middle, slopes[j].middle) * shared;
                turn += dot(slopes[i].right, slopes[j].right) * shared;
                rise += slopes[i].rise * slopes[j].rise * shared;
            }
        }
        cards[number].shift_by_cameras = std::abs(shift);
        cards[number].turn_by_cameras = std::abs(turn);
        cards[number].footing.by_cameras = std::abs(rise);
    }
    scale_variance_ = std::abs(covariance.back());
}

std::optional<Location> Network::locate(const Card& card) const {
    std::vector<Square> squares;
    gather_squares(card, false, squares);
    if (squares.empty()) {
        return std::nullopt;
    }
    Location found{.spread = spread_of(squares)};
    double corners = 0;
    double middles = 0;
    double tilted = 0;
    Vec parallax;
    for (Square& square : squares) {
        const double of_corner = square.trust / std::pow(square.sigma.across, 2);
        const double of_middle = square.trust / std::pow(square.sigma.middle, 2);
        corners += of_corner;
        middles += of_middle;
        found.size += side_of(square.corners) * of_corner;
        parallax = parallax + square.parallax(middle_of(square.corners)) * of_middle;
        tilted = std::max(tilted, square.sigma.along);
        square.raise(card.footing.rise);
    }
    found.card = average_of(squares, card.marker.card() * print_scale_);
    found.size /= corners * print_scale_;
    found.moved = spread_of(squares) > std::max(most_spread, most_spread_sigmas * misfit_ * tilted) ||
                  (!card.anchored && ground_.is_too_far_off(card.footing));
    found.turn = std::hypot(misfit_ / std::sqrt(corners) / card.marker.size, std::sqrt(card.turn_by_cameras));
    double variance = card.shift_by_cameras * std::pow(ground_.caution(), 2) + 2 * misfit_ * misfit_ / middles +
                      dot(parallax, parallax) / (middles * middles) * ground_.variance_of(card.footing);
    // A piece that lies far higher or lower than the rest may instead have been pushed between two photographs.
    if (!card.marker.on.empty() && std::abs(card.footing.rise) > 3 * ground_.usual_sigma(card.footing)) {
        variance += std::pow(found.spread / 4, 2);
    }
    found.shift = std::sqrt(variance);
    return found;
}

} // namespace sandtable::vision
