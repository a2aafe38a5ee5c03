#include "ground.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::vision {
namespace {

/// Of Student's distribution.
constexpr double freedom = 4;
/// Where the heights of fewer cards than this are measured, the rest are assumed.
constexpr double enough_cards = 5;
/// The fit assumes a smooth cloth, which keeps flat tables exact, and the errors a rougher one.
constexpr double smooth_sigma = 1.5;
constexpr double rough_sigma = 2.5;
constexpr double least_width = 0.3;
/// No card is allowed a wider standard deviation, nor believed this much further off than the usual ones.
constexpr double widest_sigma = 15;
constexpr double highest_fold = 10;

double squared(double value) {
    return value * value;
}

} // namespace

double Footing::share_measured() const {
    const double variance = 1 / (weight + 1 / squared(sigma)) + by_cameras;
    return std::clamp(1 - variance / squared(sigma), 0.0, 1.0);
}

void Ground::learn_from(std::span<Footing* const> cards) {
    double count = 0;
    double usual_squares = 0;
    double all_squares = 0;
    for (const Footing* card : cards) {
        if (card->level_sigma == 0) {
            count += card->share_measured();
            usual_squares += squared(card->rise * width_ / card->sigma);
            all_squares += squared(std::min(std::abs(card->rise), highest_fold + 3 * width_));
        }
    }
    const double assumed = std::max(enough_cards - count, 0.0);
    const auto sigma_of = [&](double squares, double otherwise) {
        return std::clamp(std::sqrt((squares + assumed * squared(otherwise)) / (count + assumed)), least_width,
                          widest_sigma);
    };
    width_ = sigma_of(usual_squares, smooth_sigma);
    unevenness_ = std::max(width_, sigma_of(all_squares, rough_sigma));
    caution_ = sigma_of(usual_squares, rough_sigma) / width_;
    for (Footing* card : cards) {
        const double usual = usual_sigma(*card);
        const double own =
            std::sqrt((freedom * squared(usual) + squared(card->rise)) / (freedom + card->share_measured()));
        card->sigma = card->by_parallax ? std::min(own, widest_sigma) : usual;
    }
}

double Ground::usual_sigma(const Footing& card) const {
    return std::hypot(width_, card.level_sigma);
}

double Ground::variance_of(const Footing& card) const {
    const double assumed = 1 / (1 + card.weight * squared(card.sigma));
    const double true_sigma = std::max(card.sigma, std::hypot(unevenness_, card.level_sigma));
    return squared(assumed * true_sigma) + assumed * (1 - assumed) * squared(card.sigma);
}

bool Ground::is_too_far_off(const Footing& card) const {
    return std::abs(card.rise) > highest_fold + 3 * usual_sigma(card);
}

double Ground::cost(std::span<Footing* const> cards) const {
    const auto surprise = [](double sigma, double expected) {
        return squared(expected / sigma) - 1 + 2 * std::log(sigma / expected);
    };
    double sum = 0;
    for (const Footing* card : cards) {
        sum += squared(card->rise / card->sigma) + std::log1p(card->weight * squared(card->sigma)) +
               freedom * surprise(card->sigma, usual_sigma(*card));
    }
    return sum;
}

} // namespace sandtable::vision
