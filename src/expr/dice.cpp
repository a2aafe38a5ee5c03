#include "sandtable/expr/dice.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <set>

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

std::vector<int> faces_up_to(int sides) {
    std::vector<int> faces(static_cast<std::size_t>(sides));
    std::iota(faces.begin(), faces.end(), 1);
    return faces;
}

/// What follows the `d`: a number of sides, or the faces in square brackets. Empty if it is neither.
std::vector<int> take_faces(std::string_view& text) {
    if (!take_one_of(text, "[")) {
        const int sides = take_whole_number(text).value_or(0);
        return faces_up_to(sides <= Dice::most_sides ? sides : 0);
    }
    const std::size_t close = text.find(']');
    std::vector<int> faces = Dice::read_faces(text.substr(0, close)).value_or(std::vector<int>());
    std::ranges::sort(faces);
    if (close == std::string_view::npos || faces.empty() ||
        std::max<std::ptrdiff_t>(faces.back(), std::ssize(faces)) > Dice::most_sides) {
        return {};
    }
    text.remove_prefix(close + 1);
    return faces;
}

} // namespace

std::optional<Dice> Dice::parse(std::string_view text, bool may_be_none) {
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
            const Die die{sign, take_faces(text)};
            if (number.value_or(1) + result.count() > most_dice || die.faces.size() < 2) {
                return std::nullopt;
            }
            result.dice_.insert(result.dice_.end(), static_cast<std::size_t>(number.value_or(1)), die);

        } else if (number && std::abs(result.constant_) <= largest_in_throw) {
            result.constant_ += sign * *number;
        } else {
            return std::nullopt;
        }
        skip_any_of(text, " ");
    }
    return result.count() > 0 || may_be_none ? std::optional(result) : std::nullopt;
}

std::optional<Dice> Dice::times(int count) const {
    if (count * std::ssize(dice_) > most_dice) {
        return std::nullopt;
    }
    Dice pool = *this;
    pool.dice_.clear();
    for (int i = 0; i < count; ++i) {
        pool.dice_.insert(pool.dice_.end(), dice_.begin(), dice_.end());
    }
    return pool;
}

void Dice::roll_again(const std::function<bool(int)>& is_rolled_again) {
    std::set<int> faces;
    for (const Die& die : dice_) {
        faces.insert(die.faces.begin(), die.faces.end());
    }
    again_.clear();
    std::ranges::copy_if(faces, std::back_inserter(again_), is_rolled_again);
}

bool Dice::is_rolled_again(int face) const {
    return std::ranges::binary_search(again_, face);
}

std::string Dice::text() const {
    std::string text;
    for (auto first = dice_.begin(); first != dice_.end();) {
        const auto end = std::find_if(first, dice_.end(), [&](const Die& die) { return die != *first; });
        const int sides = static_cast<int>(first->faces.size());
        text += fmt::format("{:+}d", first->sign * (end - first));
        text += first->faces == faces_up_to(sides) ? std::to_string(sides)
                                                   : fmt::format("[{}]", fmt::join(first->faces, ","));
        first = end;
    }
    text += constant_ != 0 || text.empty() ? fmt::format("{:+}", constant_) : "";
    return text.substr(text.starts_with('+') ? 1 : 0);
}

std::vector<int> Dice::roll(const std::function<int(int)>& pick) const {
    const auto roll_one = [&](const Die& die) { return die.faces[pick(static_cast<int>(die.faces.size())) - 1]; };
    std::vector<int> faces(dice_.size());
    std::ranges::transform(dice_, faces.begin(), roll_one);
    for (std::size_t i = 0; i < dice_.size(); ++i) {
        if (is_rolled_again(faces[i])) {
            faces.push_back(roll_one(dice_[i]));
        }
    }
    return faces;
}

std::optional<std::vector<int>> Dice::read_faces(std::string_view text) {
    constexpr std::string_view between = " ,;+";
    std::vector<int> faces;
    for (skip_any_of(text, between); !text.empty(); skip_any_of(text, between)) {
        const std::optional<int> face = take_whole_number(text);
        if (!face) {
            return std::nullopt;
        }
        faces.push_back(*face);
    }
    return faces;
}

std::size_t Dice::faces_needed(std::span<const int> faces) const {
    const auto first = faces.first(std::min(faces.size(), dice_.size()));
    return dice_.size() + std::ranges::count_if(first, [&](int face) { return is_rolled_again(face); });
}

bool Dice::could_show(std::span<const int> faces) const {
    if (faces.size() != faces_needed(faces)) {
        return false;
    }
    for (std::size_t i = 0, second = dice_.size(); i < dice_.size(); ++i) {
        const auto has_face = [&](int face) { return std::ranges::binary_search(dice_[i].faces, face); };
        if (!has_face(faces[i]) || (is_rolled_again(faces[i]) && !has_face(faces[second++]))) {
            return false;
        }
    }
    return true;
}

Thrown Dice::outcome(std::span<const int> faces, std::optional<int> score) const {
    std::vector<int> values(dice_.size());
    for (std::size_t i = 0, second = dice_.size(); i < dice_.size(); ++i) {
        values[i] = dice_[i].sign * faces[is_rolled_again(faces[i]) ? second++ : i];
    }
    return of_values(std::move(values), score);
}

void Dice::put_aside(std::vector<int>& values) const {
    std::ranges::sort(values);
    if (keep_ && std::ssize(values) > std::abs(*keep_)) {
        const auto spare = std::ssize(values) - std::abs(*keep_);
        const auto first = *keep_ > 0 ? values.begin() : values.end() - spare;
        values.erase(first, first + spare);
    }
}

Thrown Dice::of_values(std::vector<int> values, std::optional<int> score) const {
    put_aside(values);
    Thrown thrown{.sum = constant_};
    for (const int value : values) {
        thrown.sum += value;
        thrown.successes += score && std::abs(value) >= *score ? 1 : 0;
        thrown.faces.push_back(std::abs(value));
    }
    return thrown;
}

int Dice::extreme(bool highest) const {
    std::vector<int> values(dice_.size());
    std::ranges::transform(dice_, values.begin(), [&](const Die& die) {
        return die.sign * (highest == (die.sign > 0) ? die.faces.back() : die.faces.front());
    });
    return of_values(std::move(values), {}).sum;
}

} // namespace sandtable::expr
