#include "sandtable/play/dice.hpp"

namespace sandtable::play {
namespace {

std::vector<std::uint32_t> key_for(Seed seed, const Battle& battle, const std::string& thrower, const Ids& purpose) {
    const auto mentions =
        std::ranges::count_if(*battle.log, [&](const LogEntry& entry) { return has(entry.subjects, thrower); });
    std::vector<std::uint32_t> key{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U),
                                   static_cast<std::uint32_t>(battle.turn), static_cast<std::uint32_t>(mentions)};
    const auto add = [&](const std::string& word) {
        std::ranges::transform(word, std::back_inserter(key), [](unsigned char letter) { return letter; });
        key.push_back(0);
    };
    const Stage stage = battle.stage.value_or(Stage());
    std::ranges::for_each(Ids{stage.phase, stage.turn_of, stage.acting, thrower}, add);
    std::ranges::for_each(purpose, add);
    return key;
}

} // namespace

Seed fresh_seed() {
    std::random_device source;
    return Seed{source()} << 32U | source();
}

Dice::Dice(Seed seed, const Battle& battle, const std::string& thrower, const Ids& purpose)
    : key_(key_for(seed, battle, thrower, purpose)) {}

int Dice::roll(int sides) {
    if (!generator_) {
        std::seed_seq mixed(key_.begin(), key_.end());
        generator_.emplace(mixed);
    }
    // The standard's distributions differ between libraries. The remainder favours no face by one part in a million.
    return static_cast<int>((*generator_)() % static_cast<unsigned>(sides)) + 1;
}

std::vector<int> throw_for(Seed seed, const rules::Position& position, const act::Test& test, const Ids& with) {
    Dice thrown(seed, position.battle(), test.id, {test.test, test.target});
    return rules::roll_test(position, test, with, [&](int sides) { return thrown.roll(sides); });
}

Dice dice_for(Seed seed, const Battle& battle, const rules::Owed& owed) {
    return {seed, battle, battle.id_of(owed.subject), {owed.id, std::to_string(battle.log->size())}};
}

} // namespace sandtable::play
