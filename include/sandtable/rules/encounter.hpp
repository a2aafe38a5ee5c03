#pragma once

#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/measuring.hpp"

// Trying a test or a deck on troops that are in no battle.
namespace sandtable::rules {

/// A unit that takes a test on an empty table, with a commander behind it and another unit ahead.
struct Encounter {
    Unit taker; ///< Its id, side and place do not matter.
    Unit target;
    std::optional<double> distance; ///< Unset where they are in contact.
    Arc struck = Arc::Front;        ///< The side that the target shows to the taker.
    Record commander;
    Record side;
    Record battle;
};

/// Troops of the type as an army list would give them, with nothing else said.
[[nodiscard]] Unit sample_troops(const Ruleset& ruleset, const TroopType& type);

/// A short way: within the reach of any missile, and a round number in the ruleset's unit.
[[nodiscard]] double sample_distance(const Ruleset& ruleset);

/// The two units where the test is allowed, if it is anywhere: a short way apart, or else in contact. With `may_arm`,
/// a taker that needs a weapon for it is given the first that will do.
[[nodiscard]] Encounter usual_encounter(const Ruleset& ruleset, const Test& test, Unit taker, Unit target,
                                        bool may_arm);

/// The encounter in free play, with the taker as the first unit and its enemy as the second. The position must not
/// outlast the ruleset.
[[nodiscard]] Position position_of(const Ruleset& ruleset, const Encounter& encounter);

struct TriedTest {
    TestSheet sheet;
    Message objection; ///< Why the rules would not allow it, if they would not.
};
[[nodiscard]] TriedTest try_test(const Ruleset& ruleset, const Test& test, const Encounter& encounter,
                                 const act::Roll& roll = {});

/// How many of each of a deck's kinds of card it holds when full, where each of two sides has so many sample units and
/// characters on the table. Throws expr::Error.
[[nodiscard]] std::vector<int> sample_deck(const Ruleset& ruleset, const Deck& deck, int units, int characters);

/// What the total comes to in the long run. Unset where there are no odds.
[[nodiscard]] std::optional<double> average_total(const TestSheet& sheet);

} // namespace sandtable::rules
