#include "sandtable/rules/dice_tests.hpp"

namespace sandtable::rules {

std::optional<expr::Dice> dice_of(const Ruleset& ruleset, const act::Roll& roll) {
    return expr::Dice::parse(roll.thrown.empty() ? ruleset.test->dice : roll.thrown);
}

int total_before_dice(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll) {
    int sum = roll.level.value_or(unit.resolve.value_or(0)) + roll.bonus;
    for (const TestModifier& modifier : ruleset.test->modifiers) {
        const auto names_it = [&](const std::string& id) { return ruleset.test->modifiers.match(id) == &modifier; };
        sum += std::ranges::any_of(roll.modifiers, names_it) ? modifier.value : 0;
    }
    return sum;
}

std::optional<int> total_of(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll) {
    if (roll.result) {
        return roll.result;
    }
    const auto dice = dice_of(ruleset, roll);
    if (!dice || !dice->could_show(roll.dice)) {
        return std::nullopt;
    }
    return total_before_dice(ruleset, unit, roll) + dice->total(roll.dice);
}

std::optional<Chance> chance_of(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll, int least) {
    const auto dice = dice_of(ruleset, roll);
    if (!dice) {
        return std::nullopt;
    }
    return Chance{dice->ways_to_reach(least - total_before_dice(ruleset, unit, roll)), dice->outcomes()};
}

std::vector<ResultChance> result_chances(const Ruleset& ruleset, const Unit& unit, const act::Roll& roll) {
    const auto dice = dice_of(ruleset, roll);
    if (!dice) {
        return {};
    }
    std::vector<ResultChance> chances;
    for (const TestResult& result : ruleset.test->results) {
        chances.push_back({&result});
    }
    std::ranges::stable_sort(chances, std::greater(), [](const ResultChance& each) { return each.result->at_least; });
    double better = 0;
    for (auto& [result, chance] : chances) {
        const double reached =
            result->at_least ? chance_of(ruleset, unit, roll, *result->at_least)->ways : dice->outcomes();
        chance = {reached - better, dice->outcomes()};
        better = reached;
    }
    std::erase_if(chances, [](const ResultChance& each) { return each.chance.ways <= 0; });
    return chances;
}

} // namespace sandtable::rules
