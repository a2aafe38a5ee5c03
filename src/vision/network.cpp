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
constexpr double stretch_sigma = 0.3;
/// Of a tag's apparent size. One photograph has nothing else to tell a height by, so there it is trusted less.
constexpr double swell_sigma = 0.002;
constexpr double lone_swell_sigma = 0.005;
/// Of the middle of any card, for the paper's thickness and curl.
constexpr double least_middle_sigma = 0.1;
/// Of the height of terrain that was measured, and of terrain that has only its type's usual height.
constexpr double terrain_height_sigma = 1;
constexpr double usual_height_sigma = 6;

} // namespace

Network::Network(std::vector<QSize> pictures, std::vector<Card> all_cards, const Levels& levels)
    : cards(std::move(all_cards)), pictures_(std::move(pictures)), levels_(&levels), cameras_(pictures_.size()) {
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

Box Network::place_of(const Marker& marker) const {
    Box place = Box::at(*marker.at, {marker.card(), marker.card()});
    // A card that is flush in a corner stays so.
    const double half = marker.card() / 2;
    place.centre = {half + (place.centre.x - half) * stretch_.x, half + (place.centre.y - half) * stretch_.y};
    return place;
}

void Network::gather_squares(const Card& card, bool with_anchor, std::vector<Square>& squares) const {
    squares.clear();
    for (const Card::View& view : card.views) {
        if (const auto& own = cameras_[view.photo]) {
            squares.push_back({own->to_table(view.sighting.corners, card.level), view.sight_line, view.sigma,
                               view.trust, own->foot(), 1 / std::max(own->height() - card.level, 1.0)});
        }
    }
    if (with_anchor && card.anchored) {
        const Box place = place_of(card.marker);
        squares.push_back({square_at(place.centre, place.right, side_of_card(card)), {1, 0}, anchor_sigma});
    }
}

Rise Network::settle_squares(const Card& card, std::vector<Square>& squares) const {
    gather_squares(card, true, squares);
    return settle(squares, side_of_card(card), card.footing.sigma / misfit_);
}

bool Network::is_stereo() const {
    return std::ranges::count_if(cameras_, [](const auto& own) { return own.has_value(); }) > 1;
}

std::vector<Footing*> Network::footings() {
    std::vector<Footing*> seen;
    for (Card& card : cards) {
        if (is_seen(card)) {
            seen.push_back(&card.footing);
        }
    }
    return seen;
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

void Network::find_level(Card& card) const {
    Vec middle;
    card.level = -unbounded;
    for (const Card::View& view : card.views) {
        const auto& own = cameras_[view.photo];
        const Vec pixel = middle_of(view.sighting.corners);
        if (own && levels_->seen_at(*own, pixel) > card.level) {
            card.level = levels_->seen_at(*own, pixel);
            middle = own->to_table(pixel, card.level);
        }
    }
    if (card.anchored) {
        middle = place_of(card.marker).centre;
        card.level = levels_->at(middle);
    }
    const double raised_sigma = levels_->is_measured(card.level) ? terrain_height_sigma : usual_height_sigma;
    double& sigma = card.footing.level_sigma;
    sigma = card.level > 0 ? raised_sigma : 0;
    // At the edge of a hill the card may be on either level.
    for (const Vec corner : square_at(middle, {1, 0}, card.marker.size / 2)) {
        sigma = std::max(sigma, std::abs(levels_->at(corner) - card.level) / 2);
    }
}

void Network::weigh_views() {
    for (Card& card : cards) {
        if (is_seen(card)) {
            find_level(card);
        }
        for (Card::View& view : card.views) {
            if (const auto& own = cameras_[view.photo]) {
                const Sighting& sighting = view.sighting;
                const Vec slant = own->parallax(own->to_table(middle_of(sighting.corners), card.level));
                const double noise =
                    std::hypot(sighting.noise * card.marker.size / side_of(sighting.corners), least_sigma);
                const double tilt = tilt_sigma * card.marker.size / 2 * norm(slant);
                view.sight_line = norm(slant) > 0 ? slant * (1 / norm(slant)) : Vec{1, 0};
                // Blur biases a tag's shape more than its middle.
                view.sigma = {std::hypot(noise, least_middle_sigma), 2 * noise, 2 * std::hypot(noise, tilt),
                              is_stereo() ? swell_sigma : lone_swell_sigma};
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
        const Rise rise = settle_squares(card, squares);
        card.footing.rise = rise.height;
        card.footing.weight = rise.weight / (misfit_ * misfit_);
        card.footing.by_parallax = squares.size() > 1;
        const Box average = average_of(squares, side_of_card(card));
        auto square = squares.begin();
        for (Card::View& view : card.views) {
            if (cameras_[view.photo]) {
                misses.emplace_back((square++)->miss(average), &view);
            }
        }
        cost_ += card.anchored ? 8 * std::pow(square->miss(average), 2) : 0;
    }
    cost_ += misfit_ * misfit_ * ground_.cost(footings());
    std::ranges::sort(misses);
    misfit_ = misses.empty() ? 1 : std::max(1.0, misses[misses.size() / 2].first);
    for (const auto& [miss, view] : misses) {
        view->trust = 1 / (1 + std::pow(miss / (3 * misfit_), 2));
        cost_ += 8 * 9 * std::log1p(miss * miss / 9);
    }
}

std::vector<double> Network::unknowns_of(std::span<const std::size_t> photos) const {
    std::vector<double> unknowns;
    for (const std::size_t photo : photos) {
        std::ranges::copy(cameras_[photo]->values(), std::back_inserter(unknowns));
    }
    for (const auto& [size, scale] : sheet_scales_) {
        unknowns.push_back(std::log(scale));
    }
    if (sized_by_cards) {
        unknowns.insert(unknowns.end(), {std::log(stretch_.x), std::log(stretch_.y)});
    } else {
        unknowns.push_back(std::log(print_scale_));
    }
    return unknowns;
}

void Network::adopt(std::span<const std::size_t> photos, std::span<const double> unknowns) {
    for (std::size_t i = 0; i < photos.size(); ++i) {
        cameras_[photos[i]] = cameras_[photos[i]]->with(unknowns.subspan(i * Camera::Count));
    }
    if (unknowns.size() == photos.size() * Camera::Count) {
        return;
    }
    auto value = unknowns.subspan(photos.size() * Camera::Count).begin();
    for (auto& [size, scale] : sheet_scales_) {
        scale = std::exp(*value++);
    }
    if (sized_by_cards) {
        stretch_ = {std::exp(value[0]), std::exp(value[1])};
    } else {
        print_scale_ = std::exp(*value);
    }
}

std::vector<double> Network::fit(std::span<const std::size_t> photos, bool with_scales) {
    std::vector<double> unknowns = unknowns_of(photos);
    unknowns.resize(with_scales ? unknowns.size() : photos.size() * Camera::Count);
    std::vector<Square> squares;
    std::vector<double> covariance = minimise(unknowns, [&](std::span<const double> values, std::vector<double>& out) {
        adopt(photos, values);
        for (const std::size_t photo : photos) {
            cameras_[photo]->add_lens_residuals(out);
        }
        out.insert(out.end(), {std::log(print_scale_) / print_scale_sigma, std::log(stretch_.x) / stretch_sigma,
                               std::log(stretch_.y) / stretch_sigma});
        for (const auto& [size, scale] : sheet_scales_) {
            out.push_back(std::log(scale) / sheet_scale_sigma);
        }
        // Residuals are in proportion to the cards, or shrinking everything would seem to improve the fit. Only so
        // far, or a poor first guess would be mended by making the cards vast.
        const double unit = std::min(print_scale_, 1.2);
        for (const Card& card : cards) {
            if (!is_seen(card)) {
                continue;
            }
            out.push_back(settle_squares(card, squares).height * misfit_ / card.footing.sigma / unit);
            const Box average = average_of(squares, side_of_card(card));
            for (const Square& square : squares) {
                square.add_residuals(average, std::sqrt(square.trust) / unit, out);
            }
        }
        out.resize(std::max(out.size(), values.size()));
    });
    adopt(photos, unknowns);
    return covariance;
}

void Network::solve(const std::function<void()>& check_in) {
    while (const auto next = next_photo()) {
        check_in();
        cameras_[next->first] = next->second;
        for (int round = 0; round < 3; ++round) {
            weigh_views();
            // While the camera is only a guess, the scales would take up its faults.
            fit(std::array{next->first}, round > 0);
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
        const std::vector<double> covariance = fit(placed, true);
        doubt_outliers();
        pass_on_doubt(placed, covariance);
        ground_.learn_from(footings());
    }
}

} // namespace sandtable::vision
