#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace sandtable::expr {

/// A throw such as `2d6`, `1d6-1d6` or `d10+2`.
class Dice {
public:
    static constexpr int most_dice = 20;
    static constexpr int most_sides = 100;
    static constexpr int most_in_pool = 100;

    /// Unset unless the text is a sum of whole numbers and at least one die, within the limits above.
    [[nodiscard]] static std::optional<Dice> parse(std::string_view text);

    /// The same dice so many times over, with any constant once. Unset past the limit of a pool.
    [[nodiscard]] std::optional<Dice> times(int count) const;
    /// "2d6+1"
    [[nodiscard]] std::string text() const;

    /// The sides of each die, negative where it is taken away.
    [[nodiscard]] const std::vector<int>& dice() const { return dice_; }
    /// What each die shows; `pick` answers a number from 1 to its argument.
    [[nodiscard]] std::vector<int> roll(const std::function<int(int)>& pick) const;
    /// Reads what real dice show, such as `3 4` or `3, 4`. Unset unless these dice could show it.
    [[nodiscard]] std::optional<std::vector<int>> read_faces(std::string_view text) const;
    [[nodiscard]] bool could_show(const std::vector<int>& faces) const;
    [[nodiscard]] int total(const std::vector<int>& faces) const;

    /// In how many of `outcomes()` equally likely ways the dice total `least` or more.
    [[nodiscard]] double ways_to_reach(int least) const;
    [[nodiscard]] double outcomes() const { return ways_to_reach(lowest_); }
    /// Each total that they can make, with its ways.
    [[nodiscard]] std::vector<std::pair<int, double>> totals() const;
    /// The ways in which none, one, two and so on of the dice show `least` or more.
    [[nodiscard]] std::vector<double> successes(int least) const;

private:
    void add_die(int sides);

    std::vector<int> dice_;
    int constant_ = 0;
    int lowest_ = 0;
    std::vector<double> ways_{1}; ///< To make each total, from the lowest.
};

} // namespace sandtable::expr
