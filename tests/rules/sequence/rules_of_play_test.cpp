// What a ruleset's examples cannot show of its states, tests, orders and effects.

#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/views.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

using namespace sandtable;
using namespace sandtable::support;

namespace {

std::string invented_file(const std::string& game) {
    return SANDTABLE_SOURCE_DIR "/tests/data/games/" + game + ".json";
}

Scene invented(const std::string& game) {
    return Scene::john_company().with("ruleset: '" + invented_file(game) + "'");
}

/// Changes to one of the invented games, with these keys laid over it.
Action change_to_invented(const std::string& game, const std::string& keys = "note: unchanged") {
    const std::string text = fmt::format("{{version: 2, id: house, extends: '{}', {}}}", invented_file(game), keys);
    return {act::ChangeRuleset{io::parse_ruleset(from_shorthand(text), "house.json", io::UnknownKeys::Refuse)}};
}

/// Red's `a` faces blue's `b` at 40 cm, and each has four stands.
Scene two_companies() {
    return invented("sealed-orders")
        .unit("a", "type: company, count: 4, at: [900, 800]")
        .unit("b", "type: company, count: 4, side: blue, at: [900, 400, 180]");
}

/// The same in free play, under further rules.
Scene two_companies_with(const std::string& keys) {
    return two_companies().play(change_to_invented("sealed-orders", keys)).play("{do: start}");
}

rules::TestSheet sheet_for(Scene& scene, const std::string& test, const std::string& target = {}) {
    return rules::test_sheet(*scene.game().ruleset, scene.battle(), scene.report(),
                             {.id = "a", .test = test, .target = target});
}

/// Each result's chance in its lowest terms: "hit 1/3, miss 2/3".
std::string odds_for(Scene& scene, const std::string& test, const std::string& target = {}) {
    std::vector<std::string> odds;
    for (const auto& [result, chance] : sheet_for(scene, test, target).chances) {
        const long long ways = std::llround(chance.ways);
        const long long outcomes = std::llround(chance.outcomes);
        const long long common = std::gcd(ways, outcomes);
        odds.push_back(fmt::format("{} {}/{}", result->id, ways / common, outcomes / common));
    }
    return fmt::format("{}", fmt::join(odds, ", "));
}

Battle seen_by(Scene& scene, std::string_view side) {
    return rules::view_for(*scene.game().ruleset, scene.battle(), side);
}

Battle saved_and_opened(Scene& scene) {
    return io::parse_battle(io::battle_text(scene.game()), "scene.battle.json").battle;
}

} // namespace

TEST_CASE("The odds of a command roll follow its bands, the distance and the double six") {
    const auto at_distance = [](int y) {
        return invented("drums-and-powder")
            .character("chief", "rating: 8, at: [900, 80]")
            .unit("a", fmt::format("type: battalion, brigade: chief, at: [900, {}]", y));
    };
    Scene near = at_distance(200);
    CHECK(odds_for(near, "command") == "blunder 1/36, three-moves 5/18, two-moves 5/36, one-move 11/36, halted 1/4");
    Scene far = at_distance(750);
    CHECK(sheet_for(far, "command").added == 2);
    CHECK(odds_for(far, "command") == "blunder 1/36, three-moves 1/12, two-moves 1/12, one-move 1/4, halted 5/9");
}

TEST_CASE("The odds of a pool count the dice that reach its score") {
    Scene scene = invented("ember-crown")
                      .unit("a", "type: host, formation: block, attacks: 3, disordered: true")
                      .unit("b", "type: host, formation: block, side: blue, at: [900, 600, 180]");
    const rules::TestSheet sheet = sheet_for(scene, "strike", "b");
    CHECK(sheet.dice->text() == "3d6");
    CHECK(sheet.score == 5);
    CHECK(sheet.totals == std::vector<std::pair<int, double>>{{0, 64}, {1, 96}, {2, 48}, {3, 8}});
    CHECK(sheet.chance_of(2).ways == 56);
    CHECK(sheet.chance_of(2).outcomes == 216);

    scene.play("{do: set, id: a, values: {attacks: 0}}");
    CHECK(sheet_for(scene, "strike", "b").totals == std::vector<std::pair<int, double>>{{0, 1}});
    CHECK(scene.answer_to("{do: test, id: a, test: strike, target: b}") == "allowed");
}

TEST_CASE("The odds of a second roll are counted in, until it is the one that is owed") {
    Scene scene = invented("ember-crown")
                      .unit("a", "type: host, formation: block, damage: 3")
                      .character("hero", "inspiring: true, at: [900, 700]");
    // Of 36 throws 10 rout, 11 waver and 15 are steady, and the 10 are thrown again.
    CHECK(odds_for(scene, "nerve") == "rout 25/324, waver 253/648, steady 115/216");
    scene.play("{do: start}, {do: test, id: a, test: nerve, dice: [6, 6]}");
    CHECK(odds_for(scene, "nerve") == "rout 5/18, waver 11/36, steady 5/12");
}

TEST_CASE("Odds may rest on what the dice show, and one test that does costs no other its odds") {
    Scene scene =
        two_companies_with("values: {paired: {is: doubles}}, tests: {"
                           "spell: {dice: '3d6', results: {miscast: {when: paired}, cast: {at_least: 14}, fizzle: {}}},"
                           "storm: {dice: '10d6', score: 4, results: {felt: {when: 'total > hits'}, unfelt: {}}}}");
    // There are 20 sets of three different faces, of which 3-5-6 and 4-5-6 reach 14.
    CHECK(odds_for(scene, "spell") == "miscast 4/9, cast 1/18, fizzle 1/2");
    CHECK(odds_for(scene, "storm") == "felt 1023/1024, unfelt 1/1024");
}

TEST_CASE("A modifier that is worked out from the table applies itself, and a bare number waits to be chosen") {
    Scene scene =
        two_companies_with("tests: {luck: {dice: '2d6', modifiers: {size: {value: count}, charm: {value: 3}}}}");
    CHECK(sheet_for(scene, "luck").added == 4);
}

TEST_CASE("A test that a phase owes is held back in the others") {
    Scene scene = two_companies().play(
        change_to_invented("sealed-orders", "tests: {luck: {dice: '1d6'}}, phases: {last: {owes: {luck: true}}}"));
    CHECK_THAT(scene.play("{do: start, sequence: true}").answer_to("{do: test, id: a, test: luck, dice: [1]}"),
               mentions("phase"));
}

TEST_CASE("Where only a total is given, the roll is that total less the modifiers") {
    Scene scene = two_companies_with("tests: {luck: {dice: '2d6', modifiers: {charm: {value: 3, when: true}}, "
                                     "results: {fumble: {when: 'roll == 2'}, fine: {}}}}");
    CHECK(odds_for(scene, "luck") == "fumble 1/36, fine 35/36");
    CHECK_THAT(scene.play("{do: test, id: a, test: luck, result: 6}").log(), !mentions("fumble"));
    CHECK_THAT(scene.play("{do: test, id: a, test: luck, result: 5}").log(), mentions("fumble"));
}

TEST_CASE("A side's view holds nothing of the other's secret states and unread orders") {
    const auto blue_plans = [](const std::string& order, int powder, const std::string& plan) {
        return two_companies()
            .play(fmt::format("{{do: set, id: b, values: {{powder: {}}}}}", powder))
            .play("{do: start, sequence: true}, {do: order, id: a, order: advance}")
            .play(fmt::format("{{do: set, id: blue, values: {{plan: {}}}}}, {{do: order, id: b, order: {}}}", plan,
                              order));
    };
    Scene one = blue_plans("entrench", 1, "raid");
    Scene other = blue_plans("shoot", 2, "siege");
    CHECK(seen_by(one, "red") == seen_by(other, "red"));
    CHECK(one.log() == other.log());
    CHECK(seen_by(one, "red").unit("a")->holds("advance"));
    CHECK(seen_by(one, "blue").unit("a")->orders.empty());
    CHECK(seen_by(one, "blue").unit("b")->record.number("powder") == 1);
    CHECK(seen_by(one, "blue").side("blue")->record.is_set("plan"));

    one.play("{do: next-phase}");
    CHECK(seen_by(one, "red").unit("b")->holds("entrench"));
    CHECK(seen_by(one, "red").unit("b")->record.is_set("dug_in"));
    one.play("{do: next-phase}, {do: next-phase}, {do: next-phase}");
    const std::string text = io::battle_text({one.game().ruleset, seen_by(one, "red")});
    CHECK_THAT(text, !mentions(R"("powder": 1)") && !mentions(R"("plan": "raid")"));
    CHECK_THAT(io::battle_text(one.game()), mentions(R"("powder": 1)") && mentions(R"("plan": "raid")"));
}

TEST_CASE("An order written during deployment is secret until it is read") {
    Scene scene = two_companies().play("{do: order, id: b, order: entrench}");
    CHECK(seen_by(scene, "red").unit("b")->orders.empty());
    CHECK_FALSE(scene.is("b", "dug_in"));
    SECTION("in its phase") {
        scene.play("{do: start, sequence: true}, {do: order, id: a, order: advance}");
        CHECK(seen_by(scene, "red").unit("b")->orders.empty());
        scene.play("{do: next-phase}");
    }
    SECTION("or in free play as movement ends") {
        scene.play("{do: start}");
        CHECK(seen_by(scene, "red").unit("b")->orders.empty());
        scene.play("{do: end-movement}");
    }
    CHECK(seen_by(scene, "red").unit("b")->holds("entrench"));
    CHECK(scene.is("b", "dug_in"));
}

TEST_CASE("A battle saved at any step of the sequence opens as it was") {
    Scene scene = two_companies();
    for (const char* action :
         {"{do: start, sequence: true}", "{do: set, id: red, values: {plan: siege}}",
          "{do: order, id: a, order: shoot}", "{do: order, id: b, order: entrench}", "{do: next-phase}",
          "{do: next-phase}", "{do: test, id: a, test: fire, target: b, dice: [5]}",
          "{do: test, id: b, test: steadiness, dice: [1]}", "{do: next-phase}", "{do: next-phase}",
          "{do: set, id: a, values: {powder: 0}}"}) {
        CAPTURE(action);
        scene.play(action);
        CHECK(saved_and_opened(scene) == scene.battle());
    }
    CHECK(scene.battle().turn == 2);
    CHECK(scene.state("b").count == 3);
}

TEST_CASE("A saved battle remembers a second roll, a state to come and what has been lost") {
    Scene scene =
        two_companies_with("tests: {luck: {dice: '1d6', target: enemy, results: {any: {again: true}}}}, "
                           "events: {sap: {effects: [{set: dug_in, next_turn: true}, {lose: 9, on: target}]}}");
    scene.play("{do: test, id: a, test: luck, target: b, dice: [1]}");
    CHECK(saved_and_opened(scene).unit("a")->record.owes == std::vector<OwedTest>{{"luck", "b", true}});
    scene.play("{do: event, id: a, event: sap, target: b}");
    CHECK(scene.battle().side("blue")->record.units_lost == 1);
    CHECK(scene.state("a").record.next_turn.contains("dug_in"));
    CHECK(saved_and_opened(scene) == scene.battle());
}

TEST_CASE("Effects that set each other off for ever are refused, even by the umpire") {
    Scene scene =
        two_companies_with("compulsory_moves: {flinch: {}}, events: {"
                           "taunt: {effects: [{add: hits}, {raise: taunt, on: target}, {raise: taunt, on: target}]},"
                           "flinch: {effects: [{move: flinch, distance: '1 mm'}]},"
                           "quarrel: {effects: [{add: hits}, {raise: quarrel, on: target, when: 'hits < 5'}]}}");
    const std::string endless = "the ruleset's effects set each other off without end";
    CHECK(scene.answer_to("{do: event, id: a, event: taunt, target: b}") == endless);
    CHECK(scene.answer_to("{do: event, id: a, event: taunt, target: b, force: true}") == endless);
    CHECK(scene.answer_to("{do: move, id: a, dy: 1, because: flinch}") == endless);

    scene.play("{do: event, id: a, event: quarrel, target: b}");
    CHECK(scene.state("a").record.number("hits") == 5);
    CHECK(scene.state("b").record.number("hits") == 4);
}

TEST_CASE("Effects go on past a unit that one of them destroys, and leave it alone") {
    Scene scene = two_companies_with(
        "compulsory_moves: {flinch: {}}, events: {blast: {effects: [{lose: 9}, {lose: 1}, {add: hits}, "
        "{owe: steadiness}, {move: flinch, distance: '1 cm'}, {set: plan, to: raid}, {add: hits, on: target}, "
        "{move: flinch, distance: '1 cm', way: away, on: target}, {owe: steadiness, on: target}]}}");
    scene.play("{do: event, id: a, event: blast, target: b}");
    CHECK(scene.battle().piece_ids() == Ids{"b"});
    CHECK(scene.battle().side("red")->record.units_lost == 1);
    CHECK(scene.battle().side("red")->record.is_set("plan"));
    CHECK(scene.state("b").record.number("hits") == 1);
    CHECK(scene.place("b") == "900 390 180");
    CHECK(scene.state("b").record.owes == std::vector<OwedTest>{{"steadiness"}});
    CHECK_THAT(scene.log(), !mentions("a move") && !mentions("a must"));
    CHECK(saved_and_opened(scene) == scene.battle());
}

TEST_CASE("Later effects see what earlier ones did to the target") {
    Scene scene = two_companies_with(
        "compulsory_moves: {pursuit: {}}, events: {maul: {effects: [{lose: 2, on: target}, "
        "{set: hits, to: 'target.count', when: 'target.on_table'}, {owe: fire}, {add: hits, on: target}, "
        "{move: pursuit, distance: '5 cm', way: toward, when: '!target.on_table'}]}}");
    scene.play("{do: event, id: a, event: maul, target: b}");
    CHECK(scene.state("a").record.number("hits") == 2);
    CHECK(scene.state("a").record.owes == std::vector<OwedTest>{{"fire", "b"}});
    CHECK(scene.place("a") == "900 800 0");

    scene.play("{do: event, id: a, event: maul, target: b}");
    CHECK(scene.battle().piece_ids() == Ids{"a"});
    CHECK(scene.place("a") == "900 750 0");
    // A test that was owed against it can no longer be taken, and so holds nothing up.
    CHECK(scene.answer_to("{do: end-turn}") == "allowed");
}

TEST_CASE("Values that another ruleset does not declare are kept, and come back with their own") {
    Scene scene = two_companies().play("{do: start}, {do: set, id: a, values: {hits: 2, powder: 0, dug_in: true}}, "
                                       "{do: set, id: red, values: {plan: raid}}, {do: end-turn}");
    const Battle before = scene.battle();
    const std::string without =
        GENERATE("states: {plan: null}", "states: {plan: {choices: [feint]}}", "states: {plan: {of: unit}}");
    CAPTURE(without);
    scene.play(change_to_invented("sealed-orders", without)).play(change_to_invented("drums-and-powder"));
    CHECK(scene.state("a").record.values == Data{{"hits", 2.0}});
    CHECK(scene.battle().side("red")->record.values.empty());
    CHECK(saved_and_opened(scene).units == scene.battle().units);
    CHECK(saved_and_opened(scene).sides == scene.battle().sides);

    scene.play(change_to_invented("sealed-orders"));
    CHECK(scene.battle().units == before.units);
    CHECK(scene.battle().sides == before.sides);
}

TEST_CASE("A battle opens however many of its values have not fitted one ruleset after another") {
    Scene scene = two_companies().play("{do: set, id: red, values: {plan: raid}}");
    for (const std::string plan : {"feint", "ambush", "retreat"}) {
        scene.play(change_to_invented("sealed-orders", "states: {plan: {choices: [" + plan + "]}}"));
        scene.play("{do: set, id: red, values: {plan: " + plan + "}}");
        CHECK(saved_and_opened(scene).sides == scene.battle().sides);
    }
    CHECK(scene.battle().side("red")->extras.size() == 3);
}
