#include "sandtable/rules/judge.hpp"
#include "sandtable/rules/places.hpp"
#include "sandtable/rules/views.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scenarios.hpp"

#include <fmt/format.h>

using namespace sandtable;
using namespace support;

namespace {

constexpr const char* well_and_camp = "objectives: [{id: o1, name: Well, at: [400, 600]}], zones: [{id: camp, area: "
                                      "{x: 0, y: 0, width: 300, depth: 200}}]";

/// The shorthand has no way to put a quote in quotes.
std::string fact_that_is(const std::string& expression) {
    std::string text;
    for (const char c : expression) {
        text += c == '\'' ? std::string("\\u0027") : std::string(1, c);
    }
    return fmt::format("facts: {{asked: {{is: '{}'}}}}", text);
}

std::string holder_in(Scene& scene) {
    return rules::objective_holders(*scene.game().ruleset, scene.battle(), scene.report()).front();
}

} // namespace

TEST_CASE("expressions measure a unit against edges, halves, zones, objectives and terrain", "[scenario]") {
    const auto [unit, expression, expected] = GENERATE(table<std::string, std::string, double>({
        {"at: [900, 300]", "distance_to('north-edge')", 300},
        {"at: [900, 300]", "distance_to('own-edge')", 820},
        {"at: [900, 300], side: blue", "distance_to('own-edge')", 300},
        {"at: [900, 300]", "distance_to('East Edge')", 850},
        {"at: [900, 300]", "inside('enemy-half') + 2 * inside('own-half')", 1},
        {"at: [900, 300], side: blue", "inside('enemy-half') + 2 * inside('own-half')", 2},
        {"at: [900, 560]", "inside('enemy-half') + 2 * inside('own-half')", 2},
        {"at: [900, 559]", "inside('enemy-half') + 2 * wholly_inside('enemy-half')", 1},
        {"at: [900, 520]", "wholly_inside('enemy-half') + 2 * wholly_inside('own-half')", 0},
        {"at: [900, 1]", "inside('north-edge')", 1},
        {"at: [100, 50]", "inside('camp') + wholly_inside('camp') + distance_to('camp')", 2},
        {"at: [380, 240]", "distance_to('camp')", 50},
        {"at: [400, 676.2]", "inside('well') + holds('o1') + objectives_held + objective_count", 4},
        {"at: [400, 677]", "inside('well') + holds('o1') + objectives_held", 0},
        {"at: [400, 700]", "distance_to('any-objective')", 100},
        {"at: [1500, 700]", "distance_to('wood')", 100},
        {"at: [900, 650]", "distance_to('centre')", 50},
        {"at: null", "inside('own-half') + (distance_to('camp') < 1000 m)", 0},
        {"side: blue", "side('blue') + 2 * side('red')", 1},
    }));
    CAPTURE(unit, expression);
    Scene scene = scenario_scene(well_and_camp, fact_that_is(expression));
    scene.terrain("wood", {1400, 400}, {200, 200}).unit("a", unit);
    CHECK(scene.fact("a", "asked") == Approx(expected).margin(1e-6));
}

TEST_CASE("a place or side that the battle lacks is reported, and is not taken for false", "[scenario]") {
    SECTION("in the rules") {
        Scene scene = scenario_scene(well_and_camp, fact_that_is("inside('enemy-halve') || side('rde')")).unit("a");
        CHECK_THAT(scene.messages(), mentions(R"(unknown place "enemy-halve"; did you mean "enemy-half"?)") &&
                                         mentions(R"(unknown side "rde")"));
        CHECK_FALSE(scene.laid("a")
                        .facts.at(scene.game().ruleset->facts.find("asked") - scene.game().ruleset->facts.data())
                        .known);
    }
    SECTION("as the edge that a unit has left by") {
        CHECK_THROWS_WITH(scenario_scene({}, fact_that_is("left_by('nort-edge')")).game(),
                          mentions(R"(did you mean "north-edge"?)"));
    }
    SECTION("in the scenario") {
        const auto [keys, problem] = GENERATE(table<std::string, std::string>({
            {"goals: [{for: units-in, place: own-halv}]", R"(did you mean "own-half"?)"},
            {"goals: [{for: lasting, side: bleu}]", R"(unknown side "bleu")"},
            {"goals: [{for: holding}]", "has none"},
            {"goals: [{for: holding, place: centre, wins_at: 2}]", "there are not so many"},
            {"objectives: [{id: far, at: [1900, 10]}]", "far is off the table"},
            {"goals: [{for: leaving, place: own-half}]", "only by an edge"},
            {"arrivals: [{pieces: [z], turn: 2, by: own-edge}]", R"(unknown piece "z")"},
            {"arrivals: [{pieces: [a], turn: 2, by: own-half, edge: west-edge}]", "no road that runs there"},
        }));
        Scene scene = scenario_scene(keys).unit("a", "at: null");
        CHECK_THAT(scene.messages(), mentions(problem));
        CHECK_THAT(scene.answer_to("{do: start}"), mentions(problem));
    }
}

TEST_CASE("an objective is held by the greater strength near it", "[scenario]") {
    const auto [red, holder] = GENERATE(table<std::string, std::string>({{"count: 25", "red"},
                                                                         {"count: 20", ""},
                                                                         {"count: 15", "blue"},
                                                                         {"count: 25, routing: true", "blue"},
                                                                         {"count: 25, hidden: true", "blue"}}));
    Scene scene =
        scenario_scene(well_and_camp).unit("a", "at: [400, 640], " + red).unit("b", "side: blue, at: [400, 560, 180]");
    CHECK(holder_in(scene) == holder);
}

TEST_CASE("a ruleset says what strength is, but cannot make it depend on who holds a place", "[scenario]") {
    const auto scene_with = [](const std::string& strength) {
        Scene scene = scenario_scene(std::string(well_and_camp) + ", goals: [{for: holding}], turns: 1",
                                     "holding: {within: '10 in', strength: '" + strength + "'}");
        return scene.unit("a", "at: [400, 800], count: 10, resolve: 2")
            .unit("b", "side: blue, at: [400, 560, 180], resolve: 1");
    };
    Scene by_discipline = scene_with("resolve");
    CHECK(holder_in(by_discipline) == "red");
    CHECK_THAT(scene_with("objectives_held").answer_to("{do: start}, {do: end-turn}"),
               mentions("cannot depend on who holds"));
}

TEST_CASE("a fact about an objective follows a unit that moves far from the one who asks", "[scenario]") {
    Scene scene = scenario_scene(well_and_camp, fact_that_is("holds('well')"))
                      .unit("a", "at: [1500, 900]")
                      .unit("b", "at: [400, 900]");
    const std::size_t asked = scene.game().ruleset->facts.find("asked") - scene.game().ruleset->facts.data();
    rules::Judge judge;
    CHECK(judge.check(scene.game()).units.front().facts.at(asked).value == 0);
    scene.play("{do: move, id: b, dy: -280}");
    CHECK(judge.check(scene.game()).units.front().facts.at(asked).value == 1);
}
