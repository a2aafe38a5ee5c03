#include "sandtable/planning/approach.hpp"
#include "sandtable/planning/outlook.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable {

using namespace support;

namespace {

/// A line of 100 x 40 at 900, 600 that moves 200 mm, under these rules and with one phase in which all is allowed.
Scene line_under(const std::string& rules, const std::string& keys = "move: 200") {
    return Scene::fantasy_warlord().unit("a", keys).house_rule(
        "version: 2, sequence: false, minimum_gap: null, phases: {all: {allows: [move, form, order]}}, " + rules);
}

/// How far a drag of `a` gets, to the millimetre.
long dragged(Scene& scene, Vec shift) {
    const auto limit = planning::first_limit(scene.game(), scene.report(), {"a"}, {shift}, rules::MoveKind::Straight);
    return std::lround(norm(shift) * (limit ? limit->share : 1));
}

planning::Outlook outlook_of_first(Scene& scene) {
    return *planning::outlook_of(scene.game(), scene.report(), {Holder::Unit, 0});
}

bool any_holds(const std::vector<planning::Area>& areas, Vec point) {
    return std::ranges::any_of(areas, [&](const planning::Area& area) { return Region{area}.contains(point); });
}

bool reaches(Scene& scene, Vec point) {
    const planning::Outlook outlook = outlook_of_first(scene);
    return any_holds({outlook.reach}, point) && !any_holds(outlook.no_halting, point);
}

long spent_by_a(Scene& scene) {
    return std::lround(scene.state("a").this_turn.spent());
}

const char* const road_bonus = R"x(movement: {allowance: 'move + (kept_to(\u0027road\u0027) ? 100 mm : 0 mm)'})x";

} // namespace

TEST_CASE("A bonus for keeping to a road lasts from one piece of road to the next, and ends where they do") {
    Scene scene = line_under(road_bonus)
                      .terrain("road", {870, 500}, {60, 200})
                      .terrain("road", {870, 350}, {60, 150})
                      .play("{do: start}");
    CHECK(dragged(scene, {0, -400}) == 250);
    CHECK(dragged(scene, {400, 0}) == 200);
    CHECK(reaches(scene, {902, 360}));
    CHECK_FALSE(reaches(scene, {960, 370}));
    CHECK(scene.answer_to("{do: move, id: a, dy: -250}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: move, id: a, dy: -251}"), mentions("allowance is 20 cm"));
    CHECK_THAT(scene.answer_to("{do: move, id: a, dx: 40}, {do: move, id: a, dx: -40}, {do: move, id: a, dy: -130}"),
               mentions("allowance is 20 cm"));
    CHECK(scene.answer_to("{do: place, id: a, at: {x: 900, y: 360}}") == "allowed");
    CHECK(scene.answer_to("{do: place, id: a, at: {x: 950, y: 360}}") != "allowed");
}

TEST_CASE("A drag goes through ground that is no place to halt, or stops short of it") {
    Scene scene = line_under("terrain: {wood: {may_halt: false, cost: 1}}").terrain("wood", {600, 500}, {600, 50});
    CHECK(Scene(scene).unit("b", "at: [700, 520]").findings() == "may-not-halt b");
    Scene slow = Scene(scene).play("{do: start}, {do: move, id: a, dx: 80}");
    scene.play("{do: start}");
    CHECK(dragged(scene, {0, -100}) == 50);
    CHECK(dragged(scene, {0, -150}) == 150);
    CHECK(dragged(slow, {0, -300}) == 50);
    CHECK(reaches(scene, {905, 420}));
    CHECK(reaches(scene, {905, 570}));
    CHECK_FALSE(reaches(scene, {905, 500}));
    SECTION("A leg may end in it only with enough left to get clear") {
        CHECK(scene.play("{do: move, id: a, dy: -100}").findings() == "may-not-halt a");
        CHECK_THAT(scene.answer_to("{do: move, id: a, dx: 70}"), mentions("too little move left"));
        CHECK(scene.play("{do: move, id: a, dx: 50}, {do: move, id: a, dy: -45}").findings() == "none");
    }
    SECTION("A change of formation does not put a unit in it") {
        scene.play("{do: end-turn}, {do: move, id: a, dy: -145}, {do: end-turn, sequence: true}");
        CHECK_THAT(scene.answer_to("{do: form, id: a, formation: column, files: 2}"), mentions("cannot enter wood"));
    }
}

TEST_CASE("Who passes through whom may depend on both units") {
    Scene scene = line_under("movement: {paths: {through_friends: 'count < target.count'}}")
                      .unit("more", "at: [900, 520], count: 12, files: 6")
                      .unit("fewer", "at: [900, 680], count: 8, files: 4")
                      .play("{do: start}");
    CHECK(scene.answer_to("{do: move, id: a, dy: -150}") == "allowed");
    CHECK(scene.answer_to("{do: move, id: a, dy: 150}") == "a cannot pass through fewer.");
}

TEST_CASE("One who passes over the enemy neither ends on him nor halts too near") {
    Scene scene = line_under("movement: {paths: {through_enemies: true}, halt: {distance: 20}}")
                      .unit("foe", "side: blue, at: [900, 520, 180]")
                      .play("{do: start, sequence: true}");
    CHECK(scene.answer_to("{do: move, id: a, dy: -180}") == "allowed");
    CHECK(scene.answer_to("{do: move, id: a, dy: -170}") != "allowed");
    CHECK(dragged(scene, {0, -120}) == 60);
    CHECK(dragged(scene.play("{do: move, id: a, dx: 30}"), {0, -400}) == 60);
}

TEST_CASE("One who passes over terrain pays nothing for it, and has crossed only what he ends on") {
    Scene scene = line_under("movement: {paths: {over_terrain: true}}")
                      .terrain("wood", {600, 520}, {600, 50})
                      .terrain("scrub", {600, 380}, {600, 50})
                      .play("{do: start}, {do: move, id: a, dy: -200}");
    CHECK(spent_by_a(scene) == 200);
    CHECK(scene.state("a").this_turn.crossed == Ids{"scrub"});
}

TEST_CASE("Free pivots are limited in angle, in number and in when they come") {
    const auto spent_after = [](const std::string& rule, const std::string& actions) {
        return spent_by_a(line_under("movement: {pivot: {" + rule + "}}", "move: 500").play("{do: start}, " + actions));
    };
    // A quarter turn of this unit costs 85 mm.
    const std::string turn = "{do: pivot, id: a, degrees: 90}";
    const std::string step = "{do: move, id: a, dx: 10}";
    CHECK(spent_after("", turn) == 85);
    CHECK(spent_after("free: 45", turn) == 42);
    CHECK(spent_after("free: 90", turn + ", " + turn) == 85);
    CHECK(spent_after("free: 90", turn + ", " + step + ", " + turn + ", " + step) == 20);
    CHECK(spent_after("free_times: 1", turn + ", " + turn) == 0);
    CHECK(spent_after("free_times: 1", turn + ", " + step + ", " + turn) == 95);
    CHECK(spent_after("free_at: start", turn + ", " + step + ", " + turn) == 95);
    CHECK(spent_after("free_at: end, free_times: 1", turn + ", " + step + ", " + turn) == 95);
    CHECK(spent_after("free_at: start-and-end", turn + ", " + step + ", " + turn) == 10);
    CHECK(spent_after("free_at: start-and-end", turn + ", " + step + ", " + turn + ", " + step) == 105);
    CHECK(spent_after("free: 90", "{do: wheel, id: a, degrees: 90}") > 150);
    CHECK(spent_after("free: 90", "{do: place, id: a, at: {x: 1020, y: 620, facing: 90}}") == 100);
}

TEST_CASE("Moves off the straight go at their own pace, or not at all") {
    Scene scene = line_under("movement: {pace: {oblique: 0.75, sideways: 0.5, backward: 0}}").play("{do: start}");
    CHECK(dragged(scene, {0, -400}) == 200);
    CHECK(dragged(scene, {300, -300}) == 150);
    CHECK(dragged(scene, {-400, 0}) == 100);
    CHECK(reaches(scene, {995, 600}));
    CHECK_FALSE(reaches(scene, {1005, 600}));
    CHECK(scene.answer_to("{do: move, id: a, dy: 10}") == "a cannot move in that direction.");
    CHECK_THAT(scene.play("{do: move, id: a, dx: 30}").log(), mentions("At that pace it costs 6 cm."));
}

TEST_CASE("Each of a unit's orders has its own pace, and terrain slows it further") {
    Scene scene = line_under("orders: {on: {does: advance}, aside: {does: sidestep-right, pace: 0.5}}")
                      .terrain("wood", {960, 500}, {200, 200})
                      .play("{do: start}, {do: order, id: a, order: aside}");
    CHECK(outlook_of_first(scene).immobile.empty());
    scene.play("{do: order, id: a, order: on, add: true}, {do: move, id: a, dy: -20}, {do: move, id: a, dx: 20}");
    CHECK(spent_by_a(scene) == 20 + 20 + 40);
}

TEST_CASE("Under the sequence of play a unit keeps its whole front to a crossing, or stops at the bank") {
    const auto before_bridge = [](const std::string& keys) {
        return line_under("terrain: {river: {passable: '!sequence'}}", "move: 200, " + keys)
            .terrain("river", {0, 500}, {1800, 60})
            .terrain("bridge", {870, 505}, {60, 50}); // It is not drawn to the very banks.
    };
    const std::string start = "{do: start, sequence: true}";
    Scene narrow = before_bridge("count: 18, files: 3, formation: column").play(start);
    CHECK(narrow.answer_to("{do: move, id: a, dy: -43}, {do: move, id: a, dy: -150}") == "allowed");
    CHECK(dragged(before_bridge("files: 5").play(start), {0, -200}) == 40);
    CHECK(dragged(before_bridge("count: 6, files: 3, at: [950, 600]").play(start), {0, -200}) == 40);
    CHECK(reaches(narrow, {900, 560.5}));
    CHECK_FALSE(reaches(narrow, {960, 450}));
    narrow.play("{do: move, id: a, dy: -90}");
    CHECK(narrow.answer_to("{do: move, id: a, dx: 20}") == "a cannot enter river.");
    CHECK(narrow.answer_to("{do: form, id: a, formation: line, files: 9}") == "a cannot enter river.");
    CHECK(before_bridge("at: [975, 600]").play("{do: start}, {do: move, id: a, dy: -200}").findings() ==
          "no-crossing a #river");
}

TEST_CASE("A gap in impassable ground takes only a unit whose frontage fits") {
    const double gap = GENERATE(99, 100);
    Scene scene = line_under("terrain: {swamp: {passable: false}}")
                      .terrain("swamp", {650, 500}, {200, 50})
                      .terrain("swamp", {850 + gap, 500}, {200, 50})
                      .play("{do: start, sequence: true}");
    CHECK(dragged(scene, {0, -200}) == (gap == 100 ? 200 : 50));
}

TEST_CASE("A character who has ridden by himself holds his unit to the rest of his allowance") {
    Scene scene = Scene::fantasy_warlord().unit("a", "move: 200").character("hero", "at: [900, 740], move: 150");
    scene.play("{do: start}, {do: join, id: hero, unit: a}");
    CHECK(dragged(scene, {0, -200}) == 50);
    CHECK(scene.answer_to("{do: move, id: a, dy: -51}") ==
          "hero would spend 15.1 cm this turn; the allowance is 15 cm.");
    CHECK(scene.answer_to("{do: end-turn}, {do: move, id: a, dy: -160}, {do: move, id: a, dy: -40}") == "allowed");
}

} // namespace sandtable
