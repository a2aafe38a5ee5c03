#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/remarks.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable::support {

TEST_CASE("The log speaks of one monster in the singular, and of its enemies in the plural") {
    Scene scene = Scene::rank_and_file().unit("giant", "name: 'Fell Giant', type: monster, count: 1");
    scene.unit("spears", "name: 'Town Spears', side: blue, at: [900, 200, 180]");
    scene.play("{do: start}, {do: event, id: giant, event: attacked-in-rear}, "
               "{do: event, id: spears, event: attacked-in-rear}");
    CHECK_THAT(scene.log(), mentions("Fell Giant is attacked in the rear.") && mentions("Fell Giant is disordered.") &&
                                mentions("Town Spears are attacked in the rear."));
}

TEST_CASE("A side's name and a counter's may be plural") {
    Scene scene =
        Scene::rank_and_file().with("sides: [{id: red, name: 'The Hill Clans'}, {id: blue, name: 'The Crown'}]");
    scene.house_rule("states: {bold: {of: side}, pips: {of: side, type: counter}}, "
                     "events: {cheer: {of: side, effects: [{set: bold}, {add: pips, amount: 2}]}}");
    scene.play("{do: start}, {do: event, id: red, event: cheer}, {do: event, id: blue, event: cheer}");
    CHECK_THAT(scene.log(), mentions("The Hill Clans are bold.") && mentions("The Crown is bold.") &&
                                mentions("The Crown, pips: now 2."));
}

TEST_CASE("A test's modifiers follow its dice, whatever their names begin with") {
    Scene scene = Scene::rank_and_file().unit("a", "routing: true").character("general", "at: [900, 750]");
    scene.play("{do: start}, {do: test, id: a, test: rally, dice: [1, 4]}");
    CHECK_THAT(scene.log(), mentions("rally test (dice 1, 4; within the general's radius +1): Shaken."));
}

TEST_CASE("A state is followed by its cause only where that says something more") {
    const auto [event, condition] = GENERATE(table<std::string, Ids>({
        {"close-combat", {"in close combat"}},
        {"rout", {"disordered (flee)", "routing"}},
        {"attacked-in-flank", {"disordered (attacked in the flank)"}},
        {"heavy-losses", {"disordered (lost a third of their number)"}},
    }));
    Scene scene = Scene::rank_and_file().unit("a").unit("b", "side: blue, at: [900, 600, 180]");
    scene.play("{do: start, force: true}, {do: event, id: a, event: " + event + "}");
    CHECK(rules::describe_condition(*scene.game().ruleset, scene.battle(), {Holder::Unit, 0}) == condition);
}

TEST_CASE("No rule of Rank and File is a house rule or assumed") {
    const auto ruleset = io::load_ruleset("rank-and-file");
    Ids others;
    const auto judge = [&](const auto&... catalogues) {
        const auto judge_one = [&](const Entry& entry) {
            if (entry.citation.origin != Origin::Book) {
                others.push_back(entry.id);
            }
        };
        (std::ranges::for_each(catalogues, judge_one), ...);
    };
    judge(ruleset->types, ruleset->weapons, ruleset->terrain, ruleset->attributes, ruleset->values, ruleset->facts,
          ruleset->formations, ruleset->events, ruleset->compulsory_moves, ruleset->tests, ruleset->orders,
          ruleset->phases, ruleset->reform->allow, ruleset->tests.find("nerve")->modifiers);
    CAPTURE(others);
    CHECK(others.empty());
    const MovementRules& movement = ruleset->movement;
    for (const Citation& each : {ruleset->minimum_gap->citation, ruleset->radius->citation, ruleset->sight.citation,
                                 ruleset->shooting.citation, ruleset->contact.citation, ruleset->victory->citation,
                                 movement.citation, movement.paths->citation, movement.halt->citation,
                                 movement.change->citation, movement.in_combat->citation, movement.leaving->citation}) {
        CHECK(each.origin == Origin::Book);
    }
    Scene scene = Scene::rank_and_file().unit("a", "base: null").unit("b", "base: null, at: [910, 610]");
    CHECK_THAT(scene.messages(), mentions("the tolerance is") && mentions("the usual one") && !mentions("assumed"));
}

TEST_CASE("A change to Rank and File is a house rule, and leaves the rest as it was") {
    Scene scene = Scene::rank_and_file().house_rule("minimum_gap: {distance: '2 in'}");
    CHECK(scene.game().ruleset->minimum_gap->citation.origin == Origin::House);
    CHECK(scene.game().ruleset->radius->citation.origin == Origin::Book);
}

} // namespace sandtable::support
