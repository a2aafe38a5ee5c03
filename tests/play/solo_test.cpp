#include "sandtable/io/battle_file.hpp"
#include "sandtable/play/ordering.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/apply.hpp"
#include "support/catch.hpp"
#include "support/secrets.hpp"

namespace sandtable::play {
namespace {

Game against_novice(Game game, const std::string& side) {
    std::ranges::find(game.battle.sides, side, &Side::id)->player = "novice";
    return game;
}

Game solo_after(const Game& game, const Actions& actions) {
    const Outcome outcome = rules::apply_all(*game.ruleset, game.battle, actions);
    REQUIRE(std::holds_alternative<Applied>(outcome));
    return {game.ruleset, std::get<Applied>(outcome).battle};
}

/// The crossroads, with one of the computer's units hidden.
Game with_an_ambush() {
    Game game = against_novice(support::crossroads(), "hills");
    Unit& unit = game.battle.units[*game.battle.unit_index("hearthguard")].edit();
    unit.hidden = true;
    return game;
}

} // namespace

TEST_CASE("solo: the computer deploys its own reserves, but not a person's or a scenario's") {
    Game game = against_novice(io::load_battle(":/examples/5-tollgate.battle.json"), "wardens");
    CHECK_FALSE(is_computers_go(Position(game)));
    for (auto& unit : game.battle.units) {
        unit.edit().at.reset();
    }
    REQUIRE(is_computers_go(Position(game)));
    game = solo_after(game, computers_go(Position(game), {}, {}));
    for (const auto& unit : game.battle.units) {
        INFO(unit->id);
        CHECK(unit->on_table() == (unit->side == "wardens" && !game.battle.scenario.arrival_of(unit->id)));
    }
    CHECK_FALSE(is_computers_go(Position(game)));
}

TEST_CASE("solo: the computer plays its go as far as a person's, and gives him no orders") {
    Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    game = against_novice(game, game.battle.sides.front().id);
    game = solo_after(game, with_what_follows(Position(game), going_on(game), {}));
    REQUIRE(is_computers_go(Position(game)));
    CHECK(decisions_of_people(Position(game), game.battle).front().kind == Decision::Kind::Wait);
    game = solo_after(game, computers_go(Position(game), {.rolls = true}, {}));
    const Decision next = decisions(Position(game)).front();
    CHECK(next.kind == Decision::Kind::Orders);
    CHECK(next.sides == Ids{game.battle.sides.back().id});
    CHECK_FALSE(is_computers_go(Position(game)));
}

TEST_CASE("solo: the computer's dice are rolled for it, and a person's are left to him") {
    Game game = against_novice(io::load_battle(":/examples/4-millers-cross.battle.json"), "hills");
    game = solo_after(game, {{act::Start{}}});
    const std::string own = game.battle.of_side("crown").units.front()->id;
    const std::string its = game.battle.of_side("hills").units.front()->id;
    for (const std::string& id : {own, its}) {
        game.battle.edit_record(*game.battle.subject(id)).owes.push_back({"rally"});
    }
    game = solo_after(game, with_what_follows(Position(game), {}, {}));
    CHECK(game.battle.unit(own)->record.owes.size() == 1);
    CHECK(game.battle.unit(its)->record.owes.empty());
}

TEST_CASE("solo: what a person is shown does not depend on the computer's secrets") {
    std::mt19937 random(1);
    const Game start = against_novice(support::crossroads(), "hills");
    const auto shown = [&] {
        Game game = start;
        support::change_secrets(game, random);
        game.battle.notes.clear();
        game.battle.markers.edit().clear();
        return known_to_people(game).battle;
    };
    const Battle first = shown();
    for (int i = 0; i < 10; ++i) {
        CHECK(shown() == first);
    }
}

TEST_CASE("solo: people who share the window see each other's secrets, and all of them once the battle is over") {
    Game game = with_an_ambush();
    game.battle.sides.push_back({"allies"});
    Unit scouts = *game.battle.unit("archers");
    scouts.id = scouts.name = "scouts";
    scouts.side = "allies";
    scouts.hidden = true;
    game.battle.units.emplace_back(scouts);
    game.battle.units[*game.battle.unit_index("archers")].edit().orders = {{"hold"}};
    const Battle known = known_to_people(game).battle;
    CHECK(known.unit("scouts"));
    CHECK(known.unit("archers")->orders.size() == 1);
    CHECK_FALSE(known.unit("hearthguard"));
    game.battle.victory = Victory{1};
    CHECK(known_to_people(game).battle.unit("hearthguard"));
}

TEST_CASE("solo: trying an action reveals nothing, and a refusal names nothing hidden") {
    const Game game = with_an_ambush();
    Applied tried{game.battle};
    tried.battle.units[*game.battle.unit_index("hearthguard")].edit().hidden = false;
    CHECK_FALSE(std::get<Applied>(known_to_people(game, Outcome(tried))).battle.unit("hearthguard"));
    const std::string name = game.battle.label_of("hearthguard");
    const Outcome refused = known_to_people(game, Outcome(Refusal{message_of(list_of({name}))}));
    CHECK(std::get<Refusal>(refused).message.text(LengthUnit::Inch).find(name) == std::string::npos);
}

TEST_CASE("solo: editing a piece as it is shown keeps its secrets") {
    Game game = against_novice(support::crossroads(), "hills");
    Unit& real = game.battle.units[*game.battle.unit_index("clansmen")].edit();
    real.orders = {{"hold"}};
    real.notes = "Wait for the horn";
    const Battle known = known_to_people(game).battle;
    Unit edited = *known.unit("clansmen");
    REQUIRE(edited.orders.empty());
    edited.name = "Kerns";
    game = solo_after(game, sparing_secrets({{act::Put{.units = {edited}}}}, known, game.battle));
    CHECK(game.battle.unit("clansmen")->name == "Kerns");
    CHECK(game.battle.unit("clansmen")->notes == "Wait for the horn");
    CHECK(game.battle.unit("clansmen")->orders.size() == 1);
}

TEST_CASE("solo: editing the scenario as it is shown keeps the hidden reinforcements") {
    Game game = io::load_battle(":/examples/5-tollgate.battle.json");
    const std::string late = game.battle.scenario.arrivals.at(0).pieces.at(0);
    game = against_novice(game, game.battle.piece(late)->side);
    game.battle.units[*game.battle.unit_index(late)].edit().hidden = true;
    const Battle known = known_to_people(game).battle;
    Setting edited = known;
    REQUIRE_FALSE(edited.scenario.arrival_of(late));
    edited.scenario.turns = 20;
    game = solo_after(game, sparing_secrets({{act::SetUp{edited}}}, known, game.battle));
    CHECK(game.battle.scenario.turns == 20);
    CHECK(game.battle.scenario.arrival_of(late));
}

TEST_CASE("solo: a person is told where to put a piece that the computer brings on") {
    Game game = against_novice(support::crossroads(), "hills");
    Battle before = game.battle;
    const std::size_t index = *game.battle.unit_index("hearthguard");
    game.battle.units[index].edit().hidden = false;
    game.battle.units[index].edit().at = Pose{{300, 200}, 180};
    before.units[index].edit().at.reset();
    const std::vector<Chore> chores = chores_between(*game.ruleset, before, game.battle, LengthUnit::Centimetre);
    REQUIRE(!chores.empty());
    CHECK_THAT(chores.front().text.text(LengthUnit::Centimetre),
               Catch::Matchers::EndsWith(
                   "30 cm from the west edge and 20 cm from the north edge, facing 180° clockwise from north"));
}

TEST_CASE("solo: orders that are repeated lose their reasons") {
    Battle battle = support::crossroads().battle;
    TurnRecord last{battle, 1};
    last.units[*last.unit_index("archers")].edit().orders = {{.order = "hold", .reason = Message::plain("Too far.")}};
    battle.past_turns.emplace_back(last);
    CHECK(last_turns_orders(battle, {"archers"}).at(0).second.at(0).reason.empty());
}

} // namespace sandtable::play

TEST_CASE("Where a ruleset has no orders, the computer makes its moves before its phase is passed", "[solo]") {
    Game game = io::load_battle(SANDTABLE_SOURCE_DIR "/tests/data/matches/warbands.battle.json");
    game.battle.sides.front().player = "novice";
    play::Position position(game);
    REQUIRE(!position.apply({act::Start{true}}));
    REQUIRE(play::is_computers_go(position));
    for (const Action& action : play::computers_go(position, {}, {})) {
        REQUIRE(!position.apply(action));
    }
    CHECK(position.battle().unit("south-first")->at->position.y < game.battle.unit("south-first")->at->position.y);
    CHECK(position.battle().stage->acting == "north");
    CHECK(!play::is_computers_go(position));
}
