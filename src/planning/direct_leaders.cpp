#include "direct_leaders.hpp"

#include "sandtable/rules/leadership.hpp"

namespace sandtable::planning {
namespace {

/// A maximum matching, by augmenting paths.
struct Matching {
    std::vector<std::vector<std::size_t>> options; ///< For each character, the units that accept him.
    std::vector<std::optional<std::size_t>> leaders;

    bool find_unit_for(std::size_t character, std::vector<bool>& tried) {
        for (const bool taken : {false, true}) {
            for (const std::size_t unit : options[character]) {
                if (tried[unit] || leaders[unit].has_value() != taken) {
                    continue;
                }
                tried[unit] = true;
                if (!taken || find_unit_for(*leaders[unit], tried)) {
                    leaders[unit] = character;
                    return true;
                }
            }
        }
        return false;
    }
};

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
    units = units.first(std::min(units.size(), most_considered));
    Matching matching{.leaders = std::vector<std::optional<std::size_t>>(units.size())};
    for (const Character* character : characters) {
        std::vector<std::size_t>& options = matching.options.emplace_back();
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            if (may_direct(game, *character, *units[unit])) {
                options.push_back(unit);
            }
        }
        std::vector<bool> tried(units.size());
        matching.find_unit_for(matching.options.size() - 1, tried);
    }
    std::vector<act::Join> joins;
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
        if (const auto leader = matching.leaders[unit]) {
            joins.push_back({characters[*leader]->id, units[unit]->id});
        }
    }
    return joins;
}

} // namespace sandtable::planning
