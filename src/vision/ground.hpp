#pragma once

#include <span>

// How uneven the ground is, by the heights at which the cards are found. Lengths are in millimetres.
namespace sandtable::vision {

/// A card's height above the level that the battle gives it.
struct Footing {
    double level_sigma = 0; ///< The doubt in that level itself. Zero on the bare table.
    double sigma = 3;       ///< The standard deviation that the fit allows the height.
    double rise = 0;
    double weight = 0;        ///< One over the variance of `rise` by its views alone, were the cameras exact.
    double by_cameras = 0;    ///< The variance that the cameras add.
    bool by_parallax = false; ///< More than the card's apparent size tells of it.

    /// How much of `rise` is measured rather than assumed, from 0 to 1.
    [[nodiscard]] double share_measured() const;
};

/// Most cards lie about as far off their level as each other, and a few much further: on a fold, or on a hill whose
/// height is wrong. So their heights are taken to follow Student's distribution, whose width is found from them.
class Ground {
public:
    /// Takes one step toward the likeliest width, and toward the likeliest `sigma` of each card.
    void learn_from(std::span<Footing* const> cards);

    /// The standard deviation of the height of a card that is not one of the few.
    [[nodiscard]] double usual_sigma(const Footing& card) const;
    /// The same of any card on the bare table.
    [[nodiscard]] double unevenness() const { return unevenness_; }
    /// How many times wider the heights may be spread than the fit takes them to be, because few were measured.
    [[nodiscard]] double caution() const { return caution_; }
    /// The variance of the error in a card's `rise`, were the cameras exact.
    [[nodiscard]] double variance_of(const Footing& card) const;
    /// Whether it is further off its level than unevenness explains.
    [[nodiscard]] bool is_too_far_off(const Footing& card) const;
    /// How unlikely the heights are, like a sum of squared standard deviations.
    [[nodiscard]] double cost(std::span<Footing* const> cards) const;

private:
    double width_ = 3;
    double unevenness_ = 3;
    double caution_ = 1;
};

} // namespace sandtable::vision
