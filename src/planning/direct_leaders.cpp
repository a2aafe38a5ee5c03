#include "direct_leaders.hpp"

#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/prices.hpp"

namespace sandtable::planning {
namespace {

/// A maximum matching, by augmenting paths. A unit that has been given a leader always keeps one.
struct Matching {
    std::vector<std::vector<std::size_t>> options; ///< For each unit, the characters that it accepts, the best first.
    std::vector<std::optional<std::size_t>> units; ///< For each character.

    bool find_leader_for(std::size_t unit, std::vector<bool>& tried) {
        for (const bool taken : {false, true}) {
            for (const std::size_t character : options[unit]) {
                if (tried[character] || units[character].has_value() != taken) {
                    continue;
                }
                tried[character] = true;
                if (!taken || find_leader_for(*units[character], tried)) {
                    units[character] = unit;
                    return true;
                }
            }
        }
        return false;
    }
};

/// Gives two characters each other's unit, wherever that puts more of them with their own race.
void swap_for_race(const Game& game, std::vector<std::pair<const Character*, const Unit*>>& pairs) {
    for (auto& [one, first] : pairs) {
        for (auto& [other, second] : pairs) {
            if (!is_own_race(*one, *first) && !is_own_race(*other, *second) && is_own_race(*one, *second) &&
                may_direct(game, *one, *second) && may_direct(game, *other, *first)) {
                std::swap(first, second);
            }
        }
    }
}

} // namespace

bool may_direct(const Game& game, const Character& character, const Unit& unit) {
    const Ruleset& ruleset = *game.ruleset;
    return ruleset.direct && game.battle.turn == 0 && !character.joined() &&
           character.at.has_value() == unit.on_table() &&
           (!ruleset.direct->limited || rules::capacity_of(ruleset, character) > 0) &&
           !rules::direct_objection(ruleset, character, unit);
}

std::vector<act::Join> direct_leaders(const Game& game, std::span<const Character* const> characters,
                                      std::span<const Unit* const> units) {
    constexpr std::size_t most_considered = 200;
    characters = characters.first(std::min(characters.size(), most_considered));
    const std::map<const Unit*, int> standing = standing_by_price(*game.ruleset, units);
    std::vector<const Unit*> waiting(units.begin(), units.end());
    std::ranges::stable_sort(waiting, std::greater(), [&](const Unit* unit) {
        return std::pair(rules::needs_handler(*game.ruleset, *unit), standing.at(unit));
    });
    waiting.resize(std::min(waiting.size(), most_considered));
    Matching matching{.units = std::vector<std::optional<std::size_t>>(characters.size())};
    for (const Unit* unit : waiting) {
        std::vector<std::size_t>& options = matching.options.emplace_back();
        for (std::size_t character = 0; character < characters.size(); ++character) {
            if (may_direct(game, *characters[character], *unit)) {
                options.push_back(character);
            }
        }
        std::ranges::stable_partition(options, [&](std::size_t each) { return is_own_race(*characters[each], *unit); });
        std::vector<bool> tried(characters.size());
        matching.find_leader_for(matching.options.size() - 1, tried);
    }
    std::vector<std::pair<const Character*, const Unit*>> pairs;
    for (std::size_t character = 0; character < characters.size(); ++character) {
        if (const auto unit = matching.units[character]) {
            pairs.emplace_back(characters[character], waiting[*unit]);
        }
    }
    swap_for_race(game, pairs);
    std::vector<act::Join> joins(pairs.size());
    std::ranges::transform(pairs, joins.begin(),
                           [](const auto& each) { return act::Join{each.first->id, each.second->id}; });
    return joins;
}

std::map<const Unit*, int> standing_by_price(const Ruleset& ruleset, std::span<const Unit* const> units) {
    std::map<std::pair<double, int>, std::vector<const Unit*>> by_price;
    for (const Unit* unit : units) {
        const std::optional<double> points = rules::price_of(ruleset, *unit).points;
        by_price[{points.value_or(0), points ? 0 : unit->count}].push_back(unit);
    }
    std::map<const Unit*, int> standing;
    for (int place = 0; const auto& [price, alike] : by_price) {
        for (const Unit* unit : alike) {
            standing[unit] = place;
        }
        ++place;
    }
    return standing;
}

} // namespace sandtable::planning
