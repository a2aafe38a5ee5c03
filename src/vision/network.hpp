#pragma once

#include "ground.hpp"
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
        Vec sight_line{1, 0};
        Uncertainty sigma;
        double trust = 1; ///< Falls toward 0 as it disagrees with the rest.
    };

    Marker marker;
    bool anchored = false; ///< It is believed to lie `at` its place.
    std::vector<View> views;
    double level = 0; ///< The height that the battle gives the ground under it.
    Footing footing;
    /// The variances that the cameras add to its middle and to its facing.
    double shift_by_cameras = 0;
    double turn_by_cameras = 0;
};

/// Where the views of a card agree that it lies.
struct Location {
    Box card;           ///< Margin included.
    double size = 0;    ///< Of its black square, as measured.
    double spread = 0;  ///< How far apart two views put its corners at the worst, if it lies on its level.
    bool moved = false; ///< No height that can be believed makes its views agree.
    double shift = 0;   ///< The standard deviation of its middle, in millimetres.
    double turn = 0;    ///< The same of its facing, in radians.

    [[nodiscard]] Pose pose() const { return {card.front(), facing_of(-card.back())}; }
};

/// Cameras and cards, fitted together. The unknowns are the cameras and the scales at which the cards were printed.
/// Each card is a square laid over all its views at the height that suits them, so the work grows only in step with
/// the cards.
class Network {
public:
    /// `pictures` has the size of each photograph.
    Network(std::vector<QSize> pictures, std::vector<Card> all_cards, const Levels& levels);

    std::vector<Card> cards;
    /// If set, the table cards are taken to be of their true size, and the table's width and depth are unknowns.
    bool sized_by_cards = false;

    /// Places each photograph that shows an anchored card or shares one with another that is placed, then fits them
    /// all.
    void solve(const std::function<void()>& check_in);
    /// Fits the placed photographs again, after `cards` has changed.
    void refit();

    /// Unset for a photograph that could not be placed.
    [[nodiscard]] const std::optional<Camera>& camera(std::size_t photo) const { return cameras_[photo]; }
    /// By the placed photographs alone; unset if none shows it.
    [[nodiscard]] std::optional<Location> locate(const Card& card) const;
    /// Where a marker that has an `at` should lie.
    [[nodiscard]] Box place_of(const Marker& marker) const;
    /// Whether more than one photograph is placed, so that heights can be measured.
    [[nodiscard]] bool is_stereo() const;
    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] double print_scale() const { return print_scale_; }
    /// How much further apart the anchored cards lie than the battle says, across and down, if they are of true size.
    [[nodiscard]] Vec scale_by_cards() const { return stretch_ * (1 / print_scale_); }
    /// The standard deviation of that.
    [[nodiscard]] double scale_sigma() const { return misfit_ * std::sqrt(scale_variance_); }
    /// How badly it all fits, like a sum of squared standard deviations in which wild ones count for less.
    [[nodiscard]] double cost() const { return cost_; }
    [[nodiscard]] bool fits_clearly_better_than(const Network& other) const {
        return other.cost_ - cost_ > 6 * misfit_ * misfit_;
    }

private:
    /// A card's squares on its level.
    void gather_squares(const Card& card, bool with_anchor, std::vector<Square>& squares) const;
    /// The same with its anchor, at the height that suits them.
    Rise settle_squares(const Card& card, std::vector<Square>& squares) const;
    /// The side of its black square, as the cards of its kind measure.
    [[nodiscard]] double side_of_card(const Card& card) const;
    [[nodiscard]] bool is_seen(const Card& card) const;
    [[nodiscard]] std::vector<Footing*> footings();
    /// The photograph that shows most cards whose place is known, with a first guess at its camera.
    [[nodiscard]] std::optional<std::pair<std::size_t, Camera>> next_photo() const;
    void find_level(Card& card) const;
    void weigh_views();
    void doubt_outliers();
    /// Those photographs' cameras, then the logarithms of the sheets' scales, then those of the table's.
    [[nodiscard]] std::vector<double> unknowns_of(std::span<const std::size_t> photos) const;
    /// The scales may be left off.
    void adopt(std::span<const std::size_t> photos, std::span<const double> unknowns);
    /// Answers the covariance of the unknowns.
    std::vector<double> fit(std::span<const std::size_t> photos, bool with_scales);
    /// Works out what that covariance means for each card.
    void pass_on_doubt(std::span<const std::size_t> photos, std::span<const double> covariance);

    std::vector<QSize> pictures_;
    const Levels* levels_;
    std::vector<std::optional<Camera>> cameras_;
    Ground ground_;
    double print_scale_ = 1; ///< Of the table cards.
    /// Of the pieces' cards of each size, on top of that. A whole sheet may be of another size than the battle says.
    std::map<double, double> sheet_scales_;
    Vec stretch_{1, 1}; ///< Of the table's width and depth.
    double scale_variance_ = 0;
    /// The usual residual over the expected one, and never less than 1. Every view's `sigma` is too small by this.
    double misfit_ = 1;
    double cost_ = 0;
};

} // namespace sandtable::vision
