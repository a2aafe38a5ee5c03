#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

Scene marching(const std::string& keys) {
    return Scene::fantasy_warlord().unit("u", keys).play("{do: start}");
}

std::string advance(double millimetres) {
    return fmt::format("{{do: move, ids: [u], dy: {}}}", -millimetres);
}

Scene gun_in_battle(const std::string& state) {
    return Scene::john_company().unit("u", "type: artillery, count: 1, gun: " + state).play("{do: start}");
}

} // namespace

TEST_CASE("A unit wheels about the front corner on the side that it turns to") {
    CHECK(marching("").play("{do: wheel, ids: [u], degrees: 90}").place("u") == "950 550 90");
    CHECK(marching("").play("{do: wheel, ids: [u], degrees: -90}").place("u") == "850 550 270");
    CHECK(marching("").play("{do: pivot, ids: [u], degrees: 180}").place("u") == "900 640 180");
}

TEST_CASE("A group wheels about the corner of the rectangle around all of it") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "at: [1020, 600]");
    scene.play("{do: wheel, ids: [a, b], degrees: 90}");
    CHECK(scene.place("a") == "1070 430 90");
    CHECK(scene.place("b") == "1070 550 90");
}

TEST_CASE("A unit's allowance covers all its moves in a turn") {
    Scene scene = marching("move: '20 cm'").play(advance(150));
    CHECK(scene.answer_to(advance(50)) == "allowed");
    CHECK_THAT(scene.answer_to(advance(51)), mentions("20.1 cm") && mentions("20 cm"));
    CHECK(scene.play("{do: end-turn}").answer_to(advance(200)) == "allowed");
}

TEST_CASE("A wheel costs the path of the corner that goes furthest") {
    CHECK(marching("count: 5, move: 161").answer_to("{do: wheel, ids: [u], degrees: 90}") == "allowed");
    CHECK_THAT(marching("count: 5, move: 150").answer_to("{do: wheel, ids: [u], degrees: 90}"), mentions("allowance"));
}

TEST_CASE("Fantasy Warlord: the known moves, a quarter more in open order and double in column") {
    const auto [keys, allowance] = GENERATE(table<std::string, double>({
        {"race: wood-elf, weapons: [bow]", 240},
        {"race: wood-elf, weapons: [longbow], open: true", 300},
        {"race: goblin, weapons: [shortbow, mail]", 200},
        {"race: wood-elf, weapons: [bow], move: 100", 100},
        {"formation: column, move: 100", 200},
    }));
    Scene scene = marching(keys);
    CHECK(scene.answer_to(advance(allowance)) == "allowed");
    CHECK_THAT(scene.answer_to(advance(allowance + 1)), mentions("allowance"));
}

TEST_CASE("No allowance is enforced where none is known") {
    CHECK(marching("").answer_to(advance(590)) == "allowed");
    CHECK(marching("race: goblin, weapons: [shortbow]").answer_to(advance(590)) == "allowed");
}

TEST_CASE("Fantasy Warlord: a double move depends on where the enemy was as the column set off") {
    Scene scene = Scene::fantasy_warlord().unit("u", "formation: column, move: 100");
    scene.unit("enemy", "side: blue, at: [900, 100, 180]").play("{do: start}").play(advance(100));
    CHECK(scene.answer_to(advance(100)) == "allowed");
    CHECK_THAT(scene.play("{do: end-turn}").answer_to(advance(101)), mentions("allowance"));
}

TEST_CASE("Fantasy Warlord: a column that leaves the road is told of its order test") {
    Scene scene = Scene::fantasy_warlord().terrain("road", {880, 0}, {40, 1200}).unit("u", "formation: column");
    CHECK(scene.play("{do: start}").play(advance(100)).findings() == "none");
    CHECK_THAT(scene.play("{do: move, ids: [u], dx: 100}").log(), mentions("order test"));
}

TEST_CASE("Fantasy Warlord: a hedgehog or circle must change formation before it moves") {
    Scene scene = marching(GENERATE("formation: hedgehog", "formation: circle, type: mounted, weapons: [bow]"));
    CHECK_THAT(scene.answer_to(advance(10)), mentions("cannot move"));
    CHECK_THAT(scene.answer_to("{do: wheel, ids: [u], degrees: 10}"), mentions("cannot move"));
    CHECK(scene.play("{do: form, id: u, formation: line}").answer_to(advance(10)) == "allowed");
}

TEST_CASE("A compulsory move is never refused, and a routing hedgehog or square becomes a line") {
    Scene scene = GENERATE(true, false) ? Scene::fantasy_warlord().unit("u", "formation: hedgehog, move: 10")
                                        : Scene::john_company().unit("u", "formation: square, move: 10");
    scene.play("{do: start}, {do: move, ids: [u], dy: 200, because: rout}");
    CHECK(scene.place("u") == "900 800 0");
    CHECK(scene.state("u").formation == "line");
    CHECK(scene.is("u", "routing"));
    CHECK(scene.is("u", "disordered"));
    CHECK(scene.findings() == "none");
}

TEST_CASE("A pushback keeps a unit in close combat; any other compulsory move takes it out") {
    const std::string because = GENERATE("pushback", "rout", "pursue", "evade", "forced-back");
    Scene scene = marching("open: true").play("{do: event, id: u, event: close-combat}");
    scene.play("{do: move, ids: [u], dy: 20, because: " + because + "}");
    CHECK(scene.is("u", "engaged") == (because == "pushback"));
}

TEST_CASE("A change of formation keeps the pose, and the width only if it is still legal") {
    Scene scene = marching("count: 20, files: 5, at: [900, 600, 30]");
    CHECK(scene.play("{do: form, id: u, formation: column}").place("u") == "900 600 30");
    CHECK(scene.laid("u").measurements.files == 3);
    CHECK(scene.play("{do: form, id: u, files: 2}, {do: form, id: u, open: true}").laid("u").measurements.files == 2);
}

TEST_CASE("In battle a unit cannot take up an illegal formation") {
    CHECK_THAT(marching("").answer_to("{do: form, id: u, formation: column, files: 5}"), mentions("legal 1 or 2 wide"));
    CHECK_THAT(marching("race: dwarf").answer_to("{do: form, id: u, open: true}"), mentions("close order only"));
}

TEST_CASE("Fantasy Warlord: changing between close and open order takes the whole move") {
    Scene scene = marching("").play("{do: form, id: u, open: true}");
    CHECK(scene.state("u").this_turn.move_left == 0);
    CHECK_THAT(scene.answer_to(advance(1)), mentions("no move left"));
    CHECK_THAT(scene.answer_to("{do: form, id: u, formation: column}"), mentions("no move left"));
    CHECK(scene.play("{do: end-turn}").answer_to(advance(1)) == "allowed");
    CHECK_THAT(marching("").play(advance(1)).answer_to("{do: form, id: u, open: true}"), mentions("already moved"));
}

TEST_CASE("John Company: an unlimbered gun only re-aims, by 30 degrees a turn") {
    Scene scene = gun_in_battle("unlimbered");
    CHECK_THAT(scene.answer_to(advance(10)), mentions("cannot move"));
    scene.play("{do: wheel, ids: [u], degrees: 20}");
    CHECK(scene.answer_to("{do: wheel, ids: [u], degrees: 10}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: wheel, ids: [u], degrees: 11}"), mentions("30 degrees"));
    CHECK(scene.play("{do: form, id: u, gun: limbered}").answer_to(advance(10)) == "allowed");
}

TEST_CASE("John Company: guns moved by hand turn only by wheeling") {
    Scene scene = gun_in_battle(GENERATE("prolonge", "prolong-and-fire"));
    CHECK(scene.answer_to(advance(10) + ", {do: wheel, ids: [u], degrees: 60}") == "allowed");
    CHECK_THAT(scene.answer_to("{do: pivot, ids: [u], degrees: 60}"), mentions("only by wheeling"));
    CHECK_THAT(scene.answer_to("{do: place, id: u, at: {x: 900, y: 600, facing: 60}}"), mentions("only by wheeling"));
}

TEST_CASE("John Company: guns that have moved at prolonge do not fire that turn") {
    Scene scene = gun_in_battle("prolonge");
    CHECK(Scene(scene).play("{do: form, id: u, gun: unlimbered}").fact("u", "firing") == 1);
    CHECK(scene.play(advance(10) + ", {do: form, id: u, gun: unlimbered}").fact("u", "firing") == 0);
    CHECK(scene.play("{do: end-turn}").fact("u", "firing") == 1);
}

TEST_CASE("Fantasy Warlord: a line cannot spend its move, form column and move again") {
    Scene scene = marching("count: 20, files: 5, move: 100");
    const std::string form_column = "{do: form, id: u, formation: column}, ";
    CHECK(scene.answer_to(form_column + advance(100) + ", " + advance(100)) == "allowed");
    CHECK_THAT(scene.play(advance(100)).answer_to(form_column + advance(10)), mentions("allowance is 10 cm"));
}
