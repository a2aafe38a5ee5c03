#include "sandtable/io/battle_file.hpp"
#include "sandtable/model/messages/scenario.hpp"
#include "support/catch.hpp"

namespace sandtable::io {
namespace {

Game battle_with_keys(const std::string& of_side, const std::string& of_order) {
    return parse_battle(R"({"format": "sandtable-battle", "version": 1, "ruleset": "rank-and-file",
        "table": {"width": 900, "depth": 900}, "sides": [{"id": "red", )" +
                            of_side + R"(}], "units": [{"id": "u", "side": "red", "type": "infantry", "count": 4,
        "orders": [{"order": "hold", )" +
                            of_order + "}]}]}",
                        "test.battle.json");
}

} // namespace

TEST_CASE("solo: a battle keeps who plays each side, and the reasons for orders") {
    Game game = battle_with_keys(R"("computer": "veteran")", R"("reason": "Too far.")");
    CHECK(game.battle.sides[0].player == "veteran");
    CHECK(game.battle.units[0]->orders[0].reason == Message::plain("Too far."));
    const Message with_lengths = messages::from_two_edges(Stated{254}, Stated{127});
    game.battle.units[0].edit().orders[0].reason = with_lengths;
    const Game again = parse_battle(battle_text(game), "again.battle.json");
    CHECK(again.battle.sides[0].player == "veteran");
    CHECK(again.battle.units[0]->orders[0].reason == with_lengths);
}

TEST_CASE("solo: an old file's remarks under those keys stay remarks") {
    const Game game = battle_with_keys(R"("computer": "Ann's laptop")", R"("reason": ["wind", "rain"])");
    CHECK(game.battle.sides[0].player.empty());
    CHECK(game.battle.units[0]->orders[0].reason.empty());
    const std::string saved = battle_text(game);
    CHECK(saved.find("Ann's laptop") != std::string::npos);
    CHECK(saved.find("\"rain\"") != std::string::npos);
}

} // namespace sandtable::io
