#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "support/catch.hpp"
#include "support/random_battle.hpp"

#include <set>

using namespace sandtable;

TEST_CASE("Random battles are legal, lack no value, and between them use every troop type and formation") {
    const std::string id = GENERATE("fantasy-warlord", "john-company", "rank-and-file");
    const auto ruleset = support::with_stand_ins(id);
    std::set<std::string> types;
    std::set<std::string> formations;
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(id, seed);
        const Game game = support::random_battle(id, seed);
        const Report report = rules::check(*ruleset, game.battle);
        CHECK(report.legal());
        CHECK(rules::blanks_of(*ruleset, game.battle, report).empty());
        for (const auto& unit : game.battle.units) {
            types.insert(unit->type);
            formations.insert(unit->formation);
        }
    }
    CHECK(types.size() == ruleset->types.size());
    CHECK(formations.size() == ruleset->formations.size());
    CHECK(std::ranges::none_of(ruleset->tests, [](const Test& test) { return test.dice.empty(); }));

    const Game game = support::random_battle(id, 1);
    CHECK(game.battle == support::random_battle(id, 1).battle);
    const std::string saved = io::battle_text(game);
    CHECK(io::battle_text(io::parse_battle(saved, "random.battle.json")) == saved);
}
