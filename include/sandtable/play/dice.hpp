#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/position.hpp"
#include "sandtable/rules/umpiring.hpp"

#include <cstdint>
#include <random>

namespace sandtable::play {

using Seed = std::uint64_t;

/// A seed that nobody has chosen or can foresee.
[[nodiscard]] Seed fresh_seed();

/// The dice for one purpose at one point of a game. They depend only on the seed, the turn, the purpose and how much
/// this turn's log says of whoever throws them. So one seed serves a whole game, nothing about the dice has to be
/// saved, and a test comes out the same whether it is rolled alone or among others. They are the same on every system.
class Dice {
public:
    /// `thrower` is the id of a piece or side.
    Dice(Seed seed, const Battle& battle, const std::string& thrower, const Ids& purpose);

    /// From 1 to `sides`.
    [[nodiscard]] int roll(int sides);
    /// One of a list that is not empty.
    template <class List>
    [[nodiscard]] const auto& pick(const List& list) {
        return list[static_cast<std::size_t>(roll(static_cast<int>(list.size())) - 1)];
    }

private:
    std::vector<std::uint32_t> key_;
    std::optional<std::mt19937> generator_; ///< Seeding it is slow, so that waits for the first roll.
};

/// What the dice show in all that is left of a test. `with` holds the circumstances of a reform.
[[nodiscard]] std::vector<int> throw_for(Seed seed, const rules::Position& position, const act::Test& test,
                                         const Ids& with = {});
/// For a draw or a choice. They differ each time that it is owed.
[[nodiscard]] Dice dice_for(Seed seed, const Battle& battle, const rules::Owed& owed);

} // namespace sandtable::play
