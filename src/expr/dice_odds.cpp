// The chances of a throw, found by adding one die at a time.
#include "sandtable/expr/dice.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace sandtable::expr {
namespace {

/// A step that keeps track of faces takes about as long as this many that only add numbers.
constexpr double steps_with_faces = 100;

void add_value(Thrown& thrown, int value, const Distinctions& wanted) {
    const int face = std::abs(value);
    thrown.sum += wanted.sum ? value : 0;
    thrown.successes += wanted.score && face >= *wanted.score ? 1 : 0;
    if (wanted.every_face || std::ranges::count(wanted.faces, face) > 0) {
        thrown.faces.insert(std::ranges::upper_bound(thrown.faces, face), face);
    }
}

} // namespace

double Dice::outcomes() const {
    double count = 1;
    for (const Die& die : dice_) {
        const auto sides = static_cast<double>(die.faces.size());
        count *= again_.empty() ? sides : sides * sides;
    }
    return count;
}

std::vector<std::pair<int, double>> Dice::chances_of(const Die& die) const {
    const auto sides = static_cast<double>(die.faces.size());
    const auto again = std::ranges::count_if(die.faces, [&](int face) { return is_rolled_again(face); });
    std::map<int, double> chances;
    for (const int face : die.faces) {
        chances[die.sign * face] += ((is_rolled_again(face) ? 0 : 1) + static_cast<double>(again) / sides) / sides;
    }
    return {chances.begin(), chances.end()};
}

/// Of the number of successes if there is a score, and otherwise of the sum.
std::vector<std::pair<Thrown, double>> Dice::odds_of_a_number(std::optional<int> score, double& steps) const {
    std::vector<double> chances{1};
    int least = score ? 0 : constant_;
    for (const Die& die : dice_) {
        std::map<int, double> adds;
        for (const auto& [value, chance] : chances_of(die)) {
            adds[score ? static_cast<int>(std::abs(value) >= *score) : value] += chance;
        }
        steps -= static_cast<double>(chances.size() * adds.size());
        if (steps < 0) {
            return {};
        }
        const int lowest_added = adds.begin()->first;
        std::vector<double> next(chances.size() + (adds.rbegin()->first - lowest_added));
        for (const auto& [added, chance] : adds) {
            for (std::size_t before = 0; before < chances.size(); ++before) {
                next[before + (added - lowest_added)] += chances[before] * chance;
            }
        }
        chances = std::move(next);
        least += lowest_added;
    }
    std::vector<std::pair<Thrown, double>> all;
    for (int number = least; const double chance : chances) {
        if (chance > 0) {
            all.emplace_back(score ? Thrown{.successes = number} : Thrown{.sum = number}, chance);
        }
        ++number;
    }
    return all;
}

std::vector<std::pair<Thrown, double>> Dice::odds(const Distinctions& wanted, double& steps) const {
    if (!keep_ && !wanted.every_face && wanted.faces.empty() && !(wanted.sum && wanted.score)) {
        return odds_of_a_number(wanted.score, steps);
    }
    // Where only some dice are kept, `faces` holds the values of those that are so far, and is added up at the end.
    std::map<Thrown, double> chances{{{.sum = constant_}, 1}};
    for (const Die& die : dice_) {
        const std::vector<std::pair<int, double>> adds = chances_of(die);
        steps -= steps_with_faces * static_cast<double>(chances.size() * adds.size());
        if (steps < 0) {
            return {};
        }
        std::map<Thrown, double> next;
        for (const auto& [before, so_far] : chances) {
            for (const auto& [value, chance] : adds) {
                Thrown thrown = before;
                if (keep_) {
                    thrown.faces.push_back(value);
                    put_aside(thrown.faces);
                } else {
                    add_value(thrown, value, wanted);
                }
                next[std::move(thrown)] += so_far * chance;
            }
        }
        chances = std::move(next);
    }
    std::vector<std::pair<Thrown, double>> all;
    all.reserve(chances.size());
    for (const auto& [thrown, chance] : chances) {
        all.emplace_back(keep_ ? of_values(thrown.faces, wanted.score) : thrown, chance);
    }
    return all;
}

} // namespace sandtable::expr
