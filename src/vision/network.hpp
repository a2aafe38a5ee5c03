#pragma once

#include "levels.hpp"
#include "sandtable/vision/photo.hpp"
#include "squares.hpp"

#include <map>

namespace sandtable::vision {

/// A marker with every sighting of it.
struct Card {
    struct View {
        std::size_t photo = 0;
        Sighting sighting;
        double height = 0;
        Vec sight_line{1, 0};
        Uncertainty sigma;
        double trust = 1; ///< Falls toward 0 as it disagrees with the rest.
    };

    Marker marker;
    bool anchored = false; ///< It is believed to lie `at` its place.
    std::vector<View> views;
};

/// Where the views of a card agree that it lies.
struct Location {
    Box card;          ///< Margin included.
    double size = 0;   ///< Of its black square, as measured.
    double spread = 0; ///< How far apart two views put its corners, at the worst.
    double shift = 0;  ///< The standard deviation of its middle, in millimetres.
    double turn = 0;   ///< The same of its facing, in radians.

    [[nodiscard]] Pose pose() const { return {card.front(), facing_of(-card.back())}; }
};

/// Cameras and cards, fitted together. The unknowns are the cameras and the scales at which the cards were printed.
/// Each card is a square laid over all its views, so the work grows only in step with the cards.
class Network {
public:
    /// `pictures` has the size of each photograph.
    Network(std::vector<QSize> pictures, std::vector<Card> all_cards, const Levels& levels);

    std::vector<Card> cards;

    /// Places each photograph that shows an anchored card or shares one with another that is placed, then fits them
    /// all.
    void solve(const std::function<void()>& check_in);
    /// Fits the placed photographs again, after `cards` has changed.
    void refit();

    /// Unset for a photograph that could not be placed.
    [[nodiscard]] const std::optional<Camera>& camera(std::size_t photo) const { return cameras_[photo]; }
    /// By the placed photographs alone; unset if none shows it.
    [[nodiscard]] std::optional<Location> locate(const Card& card) const;
    [[nodiscard]] double print_scale() const { return print_scale_; }
    /// How badly it all fits, like a sum of squared standard deviations in which wild ones count for less.
    [[nodiscard]] double cost() const { return cost_; }
    [[nodiscard]] bool fits_clearly_better_than(const Network& other) const {
        return other.cost_ - cost_ > 6 * misfit_ * misfit_;
    }

private:
    void gather_squares(const Card& card, bool with_anchor, std::vector<Square>& squares) const;
    /// The side of its black square, as the cards of its kind measure.
    [[nodiscard]] double side_of_card(const Card& card) const;
    [[nodiscard]] bool is_seen(const Card& card) const;
    /// The photograph that shows most cards whose place is known, with a first guess at its camera.
    [[nodiscard]] std::optional<std::pair<std::size_t, Camera>> next_photo() const;
    void weigh_views();
    void doubt_outliers();
    void fit(const std::vector<std::size_t>& photos);
    [[nodiscard]] double camera_variance(const Card::View& view) const;

    std::vector<QSize> pictures_;
    const Levels* levels_;
    std::vector<std::optional<Camera>> cameras_;
    std::vector<std::vector<double>> covariances_; ///< Of each camera's unknowns.
    double print_scale_ = 1;                       ///< Of the table cards.
    /// Of the pieces' cards of each size, on top of that. A whole sheet may be of another size than the battle says.
    std::map<double, double> sheet_scales_;
    double misfit_ = 1; ///< The usual residual over the expected one, and never less than 1.
    double cost_ = 0;
};

} // namespace sandtable::vision
