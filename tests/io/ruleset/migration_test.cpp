#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

// House rules and copies that use the keys of version 1.
namespace sandtable::support {
namespace {

std::string raising(const std::string& event) {
    return "{do: start}, {do: event, id: u, event: " + event + "}";
}

} // namespace

TEST_CASE("An event's old keys change the inherited effects one by one") {
    const auto [change, disordered, routing, engaged] = GENERATE(table<std::string, bool, bool, bool>({
        {"note: unchanged", true, true, false},
        {"disorders: false", false, true, false},
        {"disorders: null", false, true, false},
        {"disorders: '!routing'", true, true, false},
        {"next_turn: true", false, true, false},
        {"routing: null, engaged: true", true, false, true},
        {"engaged: null", true, true, true},
        {"routing: false, raises: close-combat", true, false, true},
    }));
    CAPTURE(change);
    Scene scene = Scene::fantasy_warlord().house_rule("events: {rout: {" + change + "}}").unit("u", "engaged: true");
    scene.play(raising("rout"));
    CHECK(scene.is("u", "disordered") == disordered);
    CHECK(scene.is("u", "routing") == routing);
    CHECK(scene.is("u", "engaged") == engaged);
}

TEST_CASE("An effect that a house rule adds comes where version 1 had it") {
    Scene scene = Scene::fantasy_warlord().house_rule("events: {rally: {disorders: routing}}");
    CHECK(scene.unit("u", "routing: true").play(raising("rally")).is("u", "disordered"));
}

TEST_CASE("Disorder that always follows replaces an inherited condition, and keeps its delay") {
    Scene monster = Scene::fantasy_warlord().house_rule("events: {attacked-in-flank: {disorders: true}}");
    CHECK(monster.unit("u", "formation: hedgehog").play(raising("attacked-in-flank")).is("u", "disordered"));
    Scene delayed = Scene::john_company().house_rule("events: {charge: {disorders: 'count > 1'}}");
    CHECK_FALSE(delayed.unit("u").play(raising("charge")).is("u", "disordered"));
    CHECK(delayed.play("{do: end-turn}").is("u", "disordered"));
}

TEST_CASE("The one test of version 1 is the game's usual test") {
    Scene changed =
        Scene::john_company().house_rule("test: {results: {shaken: {raises: rout}, panicked: {raises: null}}}");
    changed.unit("u")
        .unit("v", "at: [300, 300]")
        .play("{do: start}, {do: test, id: u, result: 8}, {do: test, id: v, result: 0}");
    CHECK(changed.is("u", "routing"));
    CHECK_FALSE(changed.is("v", "routing"));

    Scene added = Scene::fantasy_warlord().house_rule("test: {name: nerve, level_name: Nerve, dice: '1d6'}");
    CHECK_THAT(added.unit("u", "resolve: 4").play("{do: start}, {do: test, id: u, dice: [3]}").log(), mentions("7"));
    CHECK(added.game().ruleset->attributes.name_of("resolve") == "Nerve");
    CHECK(Scene::john_company().house_rule("test: null, reform: {pass: null}").game().ruleset->tests.empty());
}

TEST_CASE("The old keys of command keep their meaning") {
    Scene scene = Scene::fantasy_warlord().house_rule(
        "characters: {cf: 5, mf: 1}, command: {brigade: {limited_by_cf: false}}, values: {mf: {is: 'leader_mf + 1'}},"
        "facts: {spirit: {is: mf}}");
    scene.unit("u").character("c", "cf: null, mf: null, at: null, leads: u");
    CHECK(rules::capacity_of(*scene.game().ruleset, *scene.battle().character("c")) == 5);
    CHECK_FALSE(scene.game().ruleset->brigade->limited);
    CHECK(scene.fact("u", "morale_bonus") == 1);
    CHECK(scene.fact("u", "spirit") == 2);
}

TEST_CASE("An allowance of nothing is none known in version 1, unless a penalty has brought it down") {
    const auto [rule, expected] = GENERATE(table<std::string, std::optional<double>>({
        {"movement: {allowance: 0}", std::nullopt},
        {"movement: {allowance: 'move * 2'}", std::nullopt},
        {"movement: {allowance: 'move - 2 cm'}", std::nullopt},
        {"movement: {allowance: '10 cm - 2 cm * disordered'}", 80},
        {"movement: {allowance: '10 cm - 10 cm * disordered'}", 0},
        {"movement: {allowance: '10 cm - 15 cm * disordered'}", 0},
        {"version: 2, movement: {allowance: 0}", 0},
        {"version: 2, movement: {allowance: unknown}", std::nullopt},
    }));
    CAPTURE(rule);
    Scene scene = Scene::john_company().house_rule(rule).unit("u", "disordered: true").play("{do: start}");
    CHECK(rules::move_allowance(*scene.game().ruleset, scene.battle(), scene.report(), 0) == expected);
    CHECK((scene.answer_to("{do: move, ids: [u], dy: -200}") == "allowed") == !expected);
}

TEST_CASE("A mistake in an old key is reported once, under that key") {
    const auto [rule, expected] = GENERATE(table<std::string, std::string>({
        {R"("events": {"rout": {"disorders": "rooting"}})", "events.rout.disorders"},
        {R"("events": {"rout": {"raises": "routs"}})", "events.rout.raises"},
        {R"("test": {"results": {"shaken": {"raises": "routs"}}})", "test.results.shaken.raises"},
        {R"("movement": {"allowance": "pase - 1 in"})", "movement.allowance"},
        {R"("characters": {"cf": -1})", "characters.cf"},
        {R"("events": {"rout": {"disorders": false, "effects": {"disordered": {"when": true}}}})",
         "events.rout.disorders"},
    }));
    const io::RulesetReview review = io::review_ruleset(R"({"extends": "john-company", )" + rule + "}", "club.json");
    REQUIRE(review.errors.size() == 1);
    CHECK(review.errors[0].path == expected);
    CHECK(review.errors[0].file == "club.json");
}

TEST_CASE("A key that meant nothing in version 1 does not stop a saved battle from opening") {
    const Game game = io::parse_battle(R"({
      "format": "sandtable-battle", "version": 1, "ruleset": "club", "table": {"width": 900, "depth": 600},
      "sides": [{"id": "red"}], "units": [{"id": "u", "side": "red", "type": "foot", "count": 4, "order": "hold"}],
      "ruleset_copy": {"of": "club", "rules": {
        "id": "club", "types": {"foot": {"base": {"width": 20, "depth": 20}}}, "formations": {"line": {"shape": "grid"}},
        "phases": ["move", "fight"], "orders": {"hold": "stay put"}, "events": {"hit": {"effects": "see page 4"}}}}})",
                                       "old.battle.json");
    CHECK(game.ruleset->warnings.size() == 3);
    const std::string saved = io::battle_text(game);
    CHECK_THAT(saved, mentions("see page 4") && mentions(R"("order": "hold")"));
    CHECK(io::parse_battle(saved, "old.battle.json").battle == game.battle);
}

} // namespace sandtable::support
