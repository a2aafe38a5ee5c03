#include "sandtable/io/battle_file.hpp"
#include "support/armies.hpp"
#include "support/first_difference.hpp"

namespace sandtable::support {
namespace {

/// Rules that have next to nothing, and know one type and one formation only by their names.
std::shared_ptr<const Ruleset> sparse_rules() {
    return io::parse_ruleset(from_shorthand("{version: 2, id: sparse, name: Sparse,"
                                            " types: {foot: {name: Infantry, base: {width: 20, depth: 20}}},"
                                            " formations: {block: {name: Line, shape: grid}}}"),
                             "sparse.json");
}

/// The shipped examples, each with a plan and two past turns, and a battle that uses all of the format.
std::vector<Game> games_under_way() {
    std::vector<Game> games{io::load_battle(SANDTABLE_SOURCE_DIR "/tests/data/version-2.battle.json")};
    for (const io::Example& example : io::examples()) {
        const Game game = io::load_battle(example.path);
        games.push_back(after(game, forced({{act::UsePlan{game.battle.sides.front().id, "First thoughts"}},
                                            {act::Start{!game.ruleset->phases.empty()}},
                                            {act::EndTurn{}}})));
    }
    return games;
}

Game saved_and_opened(const Game& game) {
    return io::parse_battle(io::battle_text(game), "saved.battle.json");
}

} // namespace

TEST_CASE("A battle whose rules were changed during play opens as it was saved") {
    std::vector rulesets{sparse_rules()};
    for (const std::string& id : io::ruleset_ids()) {
        rulesets.push_back(empty_game(id).ruleset);
    }
    for (const Game& game : games_under_way()) {
        for (const auto& ruleset : rulesets) {
            CAPTURE(game.battle.name, ruleset->id);
            const Game changed = rules::under_ruleset(game, ruleset);
            const Game opened = saved_and_opened(changed);
            CHECK(first_difference(io::battle_text(changed), io::battle_text(opened)) == "none");
            CHECK(keys_of_findings(opened) == keys_of_findings(changed));
        }
    }
}

TEST_CASE("Past turns and plans get their stats back with the rules that had them, also after a save") {
    Scene scene = Scene::fantasy_warlord()
                      .house_rule("stats: {cunning: {of: side}}")
                      .character("maud", "cf: 5")
                      .play("{do: set, id: red, values: {cunning: 4}}, {do: plan, side: red, name: First}")
                      .play("{do: start}");
    const Game& game = scene.game();
    const Game away = saved_and_opened(rules::under_ruleset(game, sparse_rules()));
    CHECK(away.battle.extras.empty());
    CHECK_FALSE(away.battle.past_turns.at(0)->character("maud")->record.find("cf"));

    const Battle back = rules::under_ruleset(away, game.ruleset).battle;
    CHECK(back.past_turns.at(0)->character("maud")->record.number("cf") == 5);
    CHECK(back.past_turns.at(0)->sides.at("red").record.number("cunning") == 4);
    CHECK(back.plans->at(0).character("maud")->record.number("cf") == 5);
}

TEST_CASE("New rules take a type or formation that they know by its name, as they do from a file") {
    const Game game = rules::under_ruleset(Scene::fantasy_warlord().unit("a").game(), sparse_rules());
    const Unit& unit = *game.battle.unit("a");
    CHECK(unit.type == "foot");
    CHECK(unit.formation == "block");
    CHECK_FALSE(unit.orphaned);
}

TEST_CASE("What was made under the old rules and is put in under the new is a finding, and the battle still saves") {
    Scene scene = Scene::fantasy_warlord().unit("a", "type: mounted").character("maud", "cf: 5, at: [100, 100]");
    scene.terrain("hedge", {300, 300}, {100, 10});
    const Battle& old = scene.battle();
    const act::Put put{.units = {*old.unit("a")}, .characters = {*old.character("maud")}, .terrain = *old.terrain};
    const Game game = after(rules::under_ruleset(Scene::fantasy_warlord().game(), sparse_rules()), {{put}});

    CHECK(game.battle.unit("a")->orphaned);
    CHECK(game.battle.terrain->at(0).orphaned);
    CHECK_THAT(errors_of(game), mentions("no troop type \"mounted\"") && mentions("no terrain type \"hedge\""));
    const Game opened = saved_and_opened(game);
    CHECK(opened.battle == game.battle);
    CHECK(rules::under_ruleset(opened, scene.game().ruleset).battle.character("maud")->record.number("cf") == 5);
}

TEST_CASE("The log says what new rules could not keep") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "at: [300, 300]");
    scene.play(Action{act::Start{true}}).play("{do: order, id: a, order: advance, force: true}");
    SECTION("which is nothing where they are the same") {
        scene.play(Action{act::ChangeRuleset{scene.game().ruleset}});
        CHECK_THAT(scene.log(), !mentions("dropped") && !mentions("These rules"));
    }
    SECTION("where they have neither orders nor phases") {
        scene.play(Action{act::ChangeRuleset{sparse_rules()}});
        CHECK_THAT(scene.log(), mentions("a: the orders, moves or tests that these rules lack are dropped."));
        CHECK_THAT(scene.log(), !mentions("b: the orders") && mentions("goes on in free play"));
    }
    SECTION("where they have other phases") {
        scene.play(Action{act::ChangeRuleset{empty_game("rank-and-file").ruleset}});
        CHECK_THAT(scene.log(), mentions("the turn goes on from " + scene.game().ruleset->phases.front().name));
    }
}

TEST_CASE("A value that other rules gave is not taken for a slip of the pen") {
    CHECK_THAT(Scene::fantasy_warlord().character("c", "cff: 2").messages(), mentions("Did you mean"));
    CHECK_THAT(Scene::fantasy_warlord().character("c", "wf: 2").messages(), !mentions("Did you mean"));
    CHECK_THAT(Scene::fantasy_warlord().unit("a", "old_disordered: 2").messages(), !mentions("Did you mean"));
}

TEST_CASE("A battery of loose stands counts its guns again under the rules that have guns") {
    Scene scene =
        Scene::john_company().unit("guns", "type: artillery, count: 2, gun: unlimbered").play("{do: loosen, id: guns}");
    const Game away = rules::under_ruleset(scene.game(), sparse_rules());
    CHECK(saved_and_opened(away).battle.unit("guns")->count == away.battle.unit("guns")->count);
    CHECK(rules::under_ruleset(saved_and_opened(away), scene.game().ruleset).battle.unit("guns")->count == 2);
}

} // namespace sandtable::support
