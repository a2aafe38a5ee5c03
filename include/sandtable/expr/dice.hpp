#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::expr {

/// What some dice come to, once those that are rolled again have been, and those that are not kept are put aside.
struct Thrown {
    int sum = 0;
    int successes = 0;
    std::vector<int> faces;

    auto operator<=>(const Thrown&) const = default;
};

/// What matters about a throw. Throws that differ in nothing else are counted as one, which keeps odds quick.
struct Distinctions {
    bool sum = true;
    std::optional<int> score; ///< A die that shows this or more is a success.
    bool every_face = false;
    std::vector<int> faces; ///< Otherwise only the dice that show one of these.
};

/// A throw such as `2d6`, `1d6-1d6`, `d10+2` or `2d[2,3,3,4,4,5]`. What the dice show is a list of faces: one for each
/// die, and after those one more for each die that is rolled again.
class Dice {
public:
    static constexpr int most_dice = 500;
    static constexpr int most_sides = 100;

    /// Unset unless the text is a sum of whole numbers and dice, within the limits above. `0d6` is read only if they
    /// `may_be_none`.
    [[nodiscard]] static std::optional<Dice> parse(std::string_view text, bool may_be_none = false);
    /// The same dice so many times over, with any constant once. Unset past the limit.
    [[nodiscard]] std::optional<Dice> times(int count) const;
    /// Each die is rolled once more if it shows such a face.
    void roll_again(const std::function<bool(int)>& is_rolled_again);
    /// Only so many of the highest dice count or, with a minus, of the lowest.
    void keep(int count) { keep_ = count; }

    /// "2d6+1"
    [[nodiscard]] std::string text() const;
    [[nodiscard]] int count() const { return static_cast<int>(dice_.size()); }
    [[nodiscard]] const std::vector<int>& faces_rolled_again() const { return again_; }
    [[nodiscard]] std::optional<int> kept() const { return keep_; }

    /// `pick` answers a number from 1 to its argument.
    [[nodiscard]] std::vector<int> roll(const std::function<int(int)>& pick) const;
    /// Reads numbers such as `3 4` or `3, 4`. Unset if the text holds anything else.
    [[nodiscard]] static std::optional<std::vector<int>> read_faces(std::string_view text);
    /// How long a list that begins with these faces must be, as far as they show it.
    [[nodiscard]] std::size_t faces_needed(std::span<const int> faces) const;
    [[nodiscard]] bool could_show(std::span<const int> faces) const;
    /// The dice must be able to show the faces.
    [[nodiscard]] Thrown outcome(std::span<const int> faces, std::optional<int> score = {}) const;

    [[nodiscard]] int lowest() const { return extreme(false); }
    [[nodiscard]] int highest() const { return extreme(true); }
    /// How many equally likely throws there are. It may be infinite.
    [[nodiscard]] double outcomes() const;
    /// Each throw with its chance. None if that would take more steps than are left in `steps`, which it uses up.
    [[nodiscard]] std::vector<std::pair<Thrown, double>> odds(const Distinctions& wanted, double& steps) const;

private:
    struct Die {
        int sign = 1;
        std::vector<int> faces; ///< Lowest first.

        bool operator==(const Die&) const = default;
    };

    [[nodiscard]] bool is_rolled_again(int face) const;
    [[nodiscard]] int extreme(bool highest) const;
    /// Leaves the values that are kept, lowest first.
    void put_aside(std::vector<int>& values) const;
    /// The values are the faces, with a minus for dice that are taken away.
    [[nodiscard]] Thrown of_values(std::vector<int> values, std::optional<int> score) const;
    [[nodiscard]] std::vector<std::pair<int, double>> chances_of(const Die& die) const;
    [[nodiscard]] std::vector<std::pair<Thrown, double>> odds_of_a_number(std::optional<int> score,
                                                                          double& steps) const;

    std::vector<Die> dice_;
    int constant_ = 0;
    std::vector<int> again_;
    std::optional<int> keep_;
};

} // namespace sandtable::expr
