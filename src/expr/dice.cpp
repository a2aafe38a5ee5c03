#include "sandtable/expr/dice.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fmt/format.h>
#include <numeric>

namespace sandtable::expr {
namespace {

constexpr int largest_in_throw = 10'000;

void skip_any_of(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool take_one_of(std::string_view& text, std::string_view characters) {
    const bool found = !text.empty() && characters.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

std::optional<int> take_whole_number(std::string_view& text) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || number > largest_in_throw) {
        return std::nullopt;
    }
    text.remove_prefix(end - text.data());
    return static_cast<int>(number);
}

} // namespace

std::optional<Dice> Dice::parse(std::string_view text) {
    Dice result;
    skip_any_of(text, " ");
    for (bool first = true; !text.empty(); first = false) {
        const int sign = text.front() == '-' ? -1 : 1;
        if (!take_one_of(text, "+-") && !first) {
            return std::nullopt;
        }
        skip_any_of(text, " ");
        const std::optional<int> number = take_whole_number(text);
        if (take_one_of(text, "dD")) {
            const int count = number.value_or(1);
            const int sides = take_whole_number(text).value_or(0);
            if (count < 1 || count + std::ssize(result.dice_) > most_dice || sides < 2 || sides > most_sides) {
                return std::nullopt;
            }
            for (int i = 0; i < count; ++i) {
                result.add_die(sign * sides);
            }
        } else if (number && std::abs(result.constant_) <= largest_in_throw) {
            result.constant_ += sign * *number;
            result.lowest_ += sign * *number;
        } else {
            return std::nullopt;
        }
        skip_any_of(text, " ");
    }
    return result.dice_.empty() ? std::nullopt : std::optional(result);
}

std::optional<Dice> Dice::times(int count) const {
    if (count * std::ssize(dice_) > most_in_pool) {
        return std::nullopt;
    }
    Dice pool;
    pool.constant_ = pool.lowest_ = constant_;
    for (int i = 0; i < count; ++i) {
        for (const int sides : dice_) {
            pool.add_die(sides);
        }
    }
    return pool;
}

std::string Dice::text() const {
    std::string text;
    for (auto first = dice_.begin(); first != dice_.end();) {
        const auto end = std::find_if(first, dice_.end(), [&](int sides) { return sides != *first; });
        text += fmt::format("{:+}d{}", *first < 0 ? first - end : end - first, std::abs(*first));
        first = end;
    }
    text += constant_ != 0 || text.empty() ? fmt::format("{:+}", constant_) : "";
    return text.substr(text.starts_with('+') ? 1 : 0);
}

std::vector<std::pair<int, double>> Dice::totals() const {
    std::vector<std::pair<int, double>> all;
    all.reserve(ways_.size());
    for (const double ways : ways_) {
        all.emplace_back(lowest_ + static_cast<int>(all.size()), ways);
    }
    return all;
}

std::vector<double> Dice::successes(int least) const {
    std::vector<double> ways{1};
    for (const int die : dice_) {
        const int sides = std::abs(die);
        const int good = std::clamp(sides - least + 1, 0, sides);
        ways.push_back(0);
        for (std::size_t count = ways.size(); count-- > 0;) {
            ways[count] = ways[count] * (sides - good) + (count > 0 ? ways[count - 1] * good : 0);
        }
    }
    return ways;
}

void Dice::add_die(int sides) {
    dice_.push_back(sides);
    lowest_ += sides > 0 ? 1 : sides;
    std::vector<double> ways(ways_.size() + std::abs(sides) - 1);
    for (std::size_t before = 0; before < ways_.size(); ++before) {
        for (int face = 0; face < std::abs(sides); ++face) {
            ways[before + face] += ways_[before];
        }
    }
    ways_ = std::move(ways);
}

std::vector<int> Dice::roll(const std::function<int(int)>& pick) const {
    std::vector<int> faces(dice_.size());
    std::ranges::transform(dice_, faces.begin(), [&](int sides) { return pick(std::abs(sides)); });
    return faces;
}

std::optional<std::vector<int>> Dice::read_faces(std::string_view text) const {
    constexpr std::string_view between = " ,;+";
    std::vector<int> faces;
    for (const int sides : dice_) {
        skip_any_of(text, between);
        faces.push_back(take_whole_number(text).value_or(0));
        if (faces.back() < 1 || faces.back() > std::abs(sides)) {
            return std::nullopt;
        }
    }
    skip_any_of(text, between);
    return text.empty() ? std::optional(faces) : std::nullopt;
}

bool Dice::could_show(const std::vector<int>& faces) const {
    return std::ranges::equal(faces, dice_, [](int face, int sides) { return face >= 1 && face <= std::abs(sides); });
}

int Dice::total(const std::vector<int>& faces) const {
    int sum = constant_;
    for (std::size_t i = 0; i < std::min(faces.size(), dice_.size()); ++i) {
        sum += dice_[i] < 0 ? -faces[i] : faces[i];
    }
    return sum;
}

double Dice::ways_to_reach(int least) const {
    const auto first = std::clamp<long long>(static_cast<long long>(least) - lowest_, 0, std::ssize(ways_));
    return std::accumulate(ways_.begin() + first, ways_.end(), 0.0);
}

} // namespace sandtable::expr
