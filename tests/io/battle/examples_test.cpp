#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/check.hpp"
#include "support/catch.hpp"

#include <set>

using namespace sandtable;

namespace {

Game example_game(std::size_t number) {
    return io::load_battle(io::examples().at(number).path);
}

std::multiset<std::string> codes_in(const Game& game) {
    std::multiset<std::string> codes;
    for (const Finding& finding : rules::check(*game.ruleset, game.battle).findings) {
        codes.emplace(finding.code);
    }
    return codes;
}

} // namespace

TEST_CASE("The example of each game has no finding, and shows every formation and gun state") {
    const auto [number, ruleset] = GENERATE(table<int, std::string>({{0, "john-company"}, {1, "fantasy-warlord"}}));
    const Game game = example_game(number);
    CHECK(game.ruleset->id == ruleset + "-stand-ins");
    CAPTURE(codes_in(game));
    CHECK(codes_in(game).empty());
    CHECK_FALSE(game.battle.terrain->empty());

    const auto shows = [&](const auto& wanted) { return std::ranges::any_of(game.battle.units, wanted); };
    for (const Formation& formation : game.ruleset->formations) {
        INFO(formation.id);
        CHECK(shows([&](const auto& unit) { return unit->formation == formation.id; }));
    }
    for (const GunState& state : game.ruleset->gun_states) {
        INFO(state.id);
        CHECK(shows([&](const auto& unit) { return unit->gun == state.id; }));
    }
    CHECK(shows([](const auto& unit) { return unit->open; }));
    CHECK(shows([](const auto& unit) { return unit->skirmishers > 0; }) == game.ruleset->skirmishers.has_value());
}

TEST_CASE("Amberford has at least twelve units a side") {
    const Battle battle = example_game(1).battle;
    REQUIRE(battle.sides.size() == 2);
    for (const Side& side : battle.sides) {
        CHECK(std::ranges::count_if(battle.units, [&](const auto& unit) { return unit->side == side.id; }) >= 12);
    }
}

TEST_CASE("Spot the mistakes has one of each common error") {
    CHECK(io::examples().at(2).name == "Spot the mistakes");
    CHECK(codes_in(example_game(2)) ==
          std::multiset<std::string>{"brigade-gap", "brigade-leader-gap", "brigade-mix", "brigade-too-small",
                                     "command-animal", "command-capacity", "command-race", "formation-not-allowed",
                                     "formation-shape", "off-table", "overlap"});
}
