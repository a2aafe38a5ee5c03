#include "network.hpp"

#include "least_squares.hpp"
#include "quad.hpp"

#include <numeric>

namespace sandtable::vision {
namespace {

// Standard deviations, all assumed.
/// Of a card that is laid at a known place.
constexpr Uncertainty anchor_sigma{0.3, 1, 1};
/// Of the angle at which a card lies, in radians.
constexpr double tilt_sigma = 0.02;
/// Of any corner, for what the model of the lens lacks, in millimetres.
constexpr double least_sigma = 0.03;
constexpr double print_scale_sigma = 0.03;
constexpr double sheet_scale_sigma = 0.1;
/// Of the height of the table, of terrain that was measured, and of terrain that has only its type's usual height.
constexpr double table_height_sigma = 0.2;
constexpr double terrain_height_sigma = 1;
constexpr double usual_height_sigma = 6;

double furthest_between(const Quad& a, const Quad& b) {
    double furthest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        furthest = std::max(furthest, norm(a[i] - b[i]));
    }
    return furthest;
}

} // namespace

Network::Network(std::vector<QSize> pictures, std::vector<Card> all_cards, const Levels& levels)
    : cards(std::move(all_cards)), pictures_(std::move(pictures)), levels_(&levels), cameras_(pictures_.size()),
      covariances_(pictures_.size()) {
    constexpr std::size_t most_sheets = 4;
    for (const Card& card : cards) {
        if (!card.marker.on.empty() && sheet_scales_.size() < most_sheets) {
            sheet_scales_.emplace(card.marker.size, 1);
        }
    }
}

double Network::side_of_card(const Card& card) const {
    const auto sheet = card.marker.on.empty() ? sheet_scales_.end() : sheet_scales_.find(card.marker.size);
    return card.marker.size * print_scale_ * (sheet == sheet_scales_.end() ? 1 : sheet->second);
}

void Network::gather_squares(const Card& card, bool with_anchor, std::vector<Square>& squares) const {
    squares.clear();
    for (const Card::View& view : card.views) {
        if (const auto& own = cameras_[view.photo]) {
            squares.push_back(
                {own->to_table(view.sighting.corners, view.height), view.sight_line, view.sigma, view.trust});
        }
    }
    if (with_anchor && card.anchored) {
        const Box place = Box::at(*card.marker.at, {card.marker.card(), card.marker.card()});
        squares.push_back({square_at(place.centre, place.right, side_of_card(card)), {1, 0}, anchor_sigma});
    }
}

bool Network::is_seen(const Card& card) const {
    return std::ranges::any_of(card.views, [&](const Card::View& view) { return cameras_[view.photo].has_value(); });
}

std::optional<std::pair<std::size_t, Camera>> Network::next_photo() const {
    std::vector<std::vector<Vec>> pixels(pictures_.size());
    std::vector<std::vector<Vec>> points(pictures_.size());
    std::vector<Square> squares;
    for (const Card& card : cards) {
        gather_squares(card, true, squares);
        for (const Card::View& view : card.views) {
            if (!squares.empty() && !cameras_[view.photo]) {
                std::ranges::copy(view.sighting.corners, std::back_inserter(pixels[view.photo]));
                std::ranges::copy(average_of(squares, card.marker.size).corners(),
                                  std::back_inserter(points[view.photo]));
            }
        }
    }
    const auto best = std::ranges::max_element(pixels, {}, &std::vector<Vec>::size);
    if (best == pixels.end() || best->empty()) {
        return std::nullopt;
    }
    const auto photo = static_cast<std::size_t>(best - pixels.begin());
    return std::pair(photo, Camera::overhead(pictures_[photo], *best, points[photo]));
}

void Network::weigh_views() {
    for (Card& card : cards) {
        for (Card::View& view : card.views) {
            if (const auto& own = cameras_[view.photo]) {
                const Sighting& sighting = view.sighting;
                view.height =
                    card.anchored
                        ? levels_->at(Box::at(*card.marker.at, {card.marker.card(), card.marker.card()}).centre)
                        : levels_->seen_at(*own, middle_of(sighting.corners));
                const Vec slant = own->parallax(own->to_table(middle_of(sighting.corners), view.height));
                const double noise =
                    std::hypot(sighting.noise * card.marker.size / side_of(sighting.corners), least_sigma);
                const double tilt = tilt_sigma * card.marker.size / 2 * norm(slant);
                view.sight_line = norm(slant) > 0 ? slant * (1 / norm(slant)) : Vec{1, 0};
                // Blur biases a tag's shape more than its middle.
                view.sigma = {std::hypot(noise, tilt / 2, table_height_sigma / 2), 2 * noise,
                              2 * std::hypot(noise, tilt)};
            }
        }
    }
}

/// While most views disagree the fit is still rough, and only those that are far worse than the rest are doubted.
void Network::doubt_outliers() {
    std::vector<std::pair<double, Card::View*>> misses;
    std::vector<Square> squares;
    std::vector<double> priors{std::log(print_scale_) / print_scale_sigma};
    for (const auto& own : cameras_) {
        if (own) {
            own->add_lens_residuals(priors);
        }
    }
    cost_ = std::inner_product(priors.begin(), priors.end(), priors.begin(), 0.0);
    for (Card& card : cards) {
        if (!is_seen(card)) {
            continue;
        }
        gather_squares(card, true, squares);
        const Box average = average_of(squares, side_of_card(card));
        auto square = squares.begin();
        for (Card::View& view : card.views) {
            if (cameras_[view.photo]) {
                misses.emplace_back((square++)->miss(average), &view);
            }
        }
        cost_ += card.anchored ? 8 * std::pow(square->miss(average), 2) : 0;
    }
    std::ranges::sort(misses);
    misfit_ = misses.empty() ? 1 : std::max(1.0, misses[misses.size() / 2].first);
    for (const auto& [miss, view] : misses) {
        view->trust = 1 / (1 + std::pow(miss / (3 * misfit_), 2));
        cost_ += 8 * 9 * std::log1p(miss * miss / 9);
    }
}

void Network::fit(const std::vector<std::size_t>& photos) {
    std::vector<double> unknowns;
    for (const std::size_t photo : photos) {
        std::ranges::copy(cameras_[photo]->values(), std::back_inserter(unknowns));
    }
    for (const auto& [size, scale] : sheet_scales_) {
        unknowns.push_back(std::log(scale));
    }
    unknowns.push_back(std::log(print_scale_));
    const auto adopt = [&](std::span<const double> values) {
        for (std::size_t i = 0; i < photos.size(); ++i) {
            cameras_[photos[i]] = cameras_[photos[i]]->with(values.subspan(i * Camera::Count));
        }
        auto value = values.subspan(photos.size() * Camera::Count).begin();
        for (auto& [size, scale] : sheet_scales_) {
            scale = std::exp(*value++);
        }
        print_scale_ = std::exp(*value);
    };
    std::vector<Square> squares;
    const std::vector<double> covariance =
        minimise(unknowns, [&](std::span<const double> values, std::vector<double>& out) {
            adopt(values);
            for (const std::size_t photo : photos) {
                cameras_[photo]->add_lens_residuals(out);
            }
            out.push_back(values.back() / print_scale_sigma);
            for (const auto& [size, scale] : sheet_scales_) {
                out.push_back(std::log(scale) / sheet_scale_sigma);
            }
            for (const Card& card : cards) {
                if (!is_seen(card)) {
                    continue;
                }
                gather_squares(card, true, squares);
                const Box average = average_of(squares, side_of_card(card));
                for (const Square& square : squares) {
                    // Divided by the scale, or shrinking everything would seem to improve the fit.
                    square.add_residuals(average, std::sqrt(square.trust) / print_scale_, out);
                }
            }
            out.resize(std::max(out.size(), values.size()));
        });
    adopt(unknowns);
    for (std::size_t i = 0; i < photos.size(); ++i) {
        covariances_[photos[i]].clear();
        for (std::size_t row = i * Camera::Count; row < (i + 1) * Camera::Count; ++row) {
            std::ranges::copy(std::span(covariance).subspan(row * unknowns.size() + i * Camera::Count, Camera::Count),
                              std::back_inserter(covariances_[photos[i]]));
        }
    }
}

void Network::solve(const std::function<void()>& check_in) {
    while (const auto next = next_photo()) {
        check_in();
        cameras_[next->first] = next->second;
        for (int round = 0; round < 3; ++round) {
            weigh_views();
            fit({next->first});
            doubt_outliers();
        }
    }
    for (int round = 0; round < 2; ++round) {
        check_in();
        refit();
    }
}

void Network::refit() {
    std::vector<std::size_t> placed;
    for (std::size_t photo = 0; photo < cameras_.size(); ++photo) {
        if (cameras_[photo]) {
            placed.push_back(photo);
        }
    }
    for (int round = 0; round < 3; ++round) {
        weigh_views();
        fit(placed);
        doubt_outliers();
    }
}

double Network::camera_variance(const Card::View& view) const {
    constexpr double nudge = 1e-6;
    const Camera& own = *cameras_[view.photo];
    const Vec pixel = middle_of(view.sighting.corners);
    std::array<Vec, Camera::Count> slopes;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        Camera::Values values = own.values();
        values[i] += nudge;
        slopes[i] = (own.with(values).to_table(pixel, view.height) - own.to_table(pixel, view.height)) * (1 / nudge);
    }
    double variance = 0;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        for (std::size_t j = 0; j < slopes.size(); ++j) {
            variance += dot(slopes[i], slopes[j]) * covariances_[view.photo][i * slopes.size() + j];
        }
    }
    return std::abs(variance);
}

std::optional<Location> Network::locate(const Card& card) const {
    std::vector<Square> squares;
    gather_squares(card, false, squares);
    if (squares.empty()) {
        return std::nullopt;
    }
    Location found{average_of(squares, card.marker.card() * print_scale_)};
    double weight = 0;
    for (const Square& square : squares) {
        const double own = square.trust / std::pow(square.sigma.across, 2);
        weight += own;
        found.size += side_of(square.corners) * own;
        for (const Square& other : squares) {
            found.spread = std::max(found.spread, furthest_between(square.corners, other.corners));
        }
    }
    found.size /= weight * print_scale_;
    const double corner_sigma = misfit_ / std::sqrt(weight);
    found.turn = corner_sigma / card.marker.size;
    found.shift = unbounded;
    for (const Card::View& view : card.views) {
        if (const auto& own = cameras_[view.photo]) {
            // At the edge of a hill the card may be on either level.
            const double raised_sigma = levels_->is_measured(view.height) ? terrain_height_sigma : usual_height_sigma;
            double height_sigma = view.height > 0 ? raised_sigma : table_height_sigma;
            for (const Vec corner : square_at(found.card.centre, found.card.right, card.marker.size / 2)) {
                height_sigma = std::max(height_sigma, std::abs(levels_->at(corner) - view.height) / 2);
            }
            found.shift = std::min(found.shift, std::hypot(misfit_ * std::sqrt(camera_variance(view)), corner_sigma,
                                                           height_sigma * norm(own->parallax(found.card.centre))));
        }
    }
    return found;
}

} // namespace sandtable::vision
