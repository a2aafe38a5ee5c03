#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

/// Maud, 2 cm behind the first of a row of her units that have these keys and stand 2 cm apart.
Scene brigade_of(const std::vector<std::string>& members, const std::string& maud = "cf: 4") {
    Scene scene = Scene::fantasy_warlord().character("maud", "name: Maud, at: [300, 660], " + maud);
    for (std::size_t i = 0; i < members.size(); ++i) {
        scene.unit(std::string(1, static_cast<char>('a' + i)),
                   fmt::format("brigade: maud, files: 5, at: [{}, 600]{}{}", 300 + 120 * i,
                               members[i].empty() ? "" : ", ", members[i]));
    }
    return scene;
}

} // namespace

TEST_CASE("Units in a chain, with their commander near one of them, are under brigade control") {
    Scene scene = brigade_of({"", "", ""});
    CHECK(scene.findings() == "none");
    CHECK(scene.control("c") == "brigade maud");
    CHECK(scene.fact("c", "order_test") == 0);
    CHECK(scene.fact("c", "morale_bonus") == 0);
}

TEST_CASE("Each unit of a brigade stays within 5 cm of another") {
    CHECK(brigade_of({"", "", "at: [570, 600]"}).findings() == "none");
    CHECK(brigade_of({"", "", "at: [570.1, 600]"}).findings() == "brigade-gap c");

    Scene scene = brigade_of({"", "", "name: Archers, at: [582.5, 600]"});
    CHECK(scene.messages() == "Archers are 6.3 cm from the nearest unit of Maud's brigade; the limit is 5 cm.");
    CHECK(scene.report().findings.front().measured == 62.5);
    CHECK(scene.report().findings.front().limit == 50);
    CHECK(scene.control("c") == "none");
    CHECK(scene.control("b") == "brigade maud");
}

TEST_CASE("A brigade's distances run between bases, at any angle") {
    CHECK(brigade_of({"", "at: [430, 680]"}, "at: [300, 550]").findings() == "none");
    CHECK(brigade_of({"", "at: [440, 680]"}, "at: [300, 550]").findings() == "brigade-gap a, brigade-gap b");
    SECTION("and the empty corner beside a short rank is not part of the unit") {
        CHECK(brigade_of({"count: 6", "at: [430, 680]"}, "at: [300, 550]").findings() ==
              "brigade-gap a, brigade-gap b");
    }
}

TEST_CASE("The commander stays within 5 cm of one of his units") {
    CHECK(brigade_of({"", ""}, "at: [300, 690]").findings() == "none");
    Scene scene = brigade_of({"", ""}, "at: [300, 690.1]");
    CHECK(scene.findings() == "brigade-leader-gap maud");
    CHECK(scene.control("a") == "none");
    SECTION("and a straggler will not do") {
        CHECK(brigade_of({"", "at: [800, 600]", "at: [920, 600]"}).findings() ==
              "brigade-gap a, brigade-leader-gap maud");
    }
}

TEST_CASE("Two separate pairs are legal, unless a house rule demands one chain") {
    const Scene pairs = brigade_of({"", "", "at: [900, 600]", "at: [1020, 600]"});
    CHECK(Scene(pairs).findings() == "brigade-split maud");
    CHECK(Scene(pairs).control("d") == "brigade maud");
    CHECK(Scene(pairs).house_rule("command: {brigade: {chain: unbroken}}").findings() ==
          "brigade-gap c, brigade-gap d");
}

TEST_CASE("A brigade has at least two units, and no more than its commander's CF") {
    CHECK(brigade_of({""}).findings() == "brigade-too-small maud");
    CHECK(brigade_of({"", ""}, "cf: 2").findings() == "none");
    Scene overfull = brigade_of({"", "", "at: [1500, 600]"}, "cf: 2");
    CHECK(overfull.findings() == "command-capacity maud");
    CHECK(overfull.control("a") == "none");
}

TEST_CASE("Only like troops share a brigade, and artillery goes with infantry") {
    const std::string drake = "type: monster, kind: drake";
    CHECK(brigade_of({"", "type: artillery"}).findings() == "none");
    CHECK(brigade_of({"type: mounted", "type: mounted"}).findings() == "none");
    CHECK(brigade_of({drake, "type: monster, kind: Drake"}).findings() == "none");
    CHECK(brigade_of({"", "type: mounted"}).findings() == "brigade-mix maud");
    CHECK(brigade_of({"type: artillery", "type: artillery"}).findings() == "brigade-mix maud");
    CHECK(brigade_of({"type: artillery", "type: mounted"}).findings() == "brigade-mix maud");
    CHECK(brigade_of({drake, "type: monster, kind: hydra"}).findings() == "brigade-mix maud");
    CHECK(brigade_of({drake, ""}).findings() == "brigade-mix maud");
}

TEST_CASE("Animals are brigaded only with the flute, and only with other animals") {
    const std::string wolves = "type: animal, kind: wolf";
    const std::string flute = "items: [flute-of-animal-control]";
    CHECK(brigade_of({wolves, wolves}, "skills: [animal-control]").findings() == "command-animal a, command-animal b");
    CHECK(brigade_of({wolves, "type: animal, kind: rat"}, flute).findings() == "none");
    CHECK(brigade_of({wolves, ""}, flute).findings() == "brigade-mix maud");
}

TEST_CASE("A unit that he may not lead counts for nothing in the brigade") {
    CHECK(brigade_of({"", "", "side: blue"}, "cf: 2").findings() == "command-side c");
    CHECK(brigade_of({"", "race: ogre"}).findings() == "brigade-too-small maud, command-race b");
    CHECK(brigade_of({"", "race: ogre", ""}).findings() == "brigade-gap a, brigade-gap c, command-race b");
}

TEST_CASE("Reserves count toward a brigade's size and mix, but not its distances") {
    Scene first_on = brigade_of({"", "at: null"});
    CHECK(first_on.findings() == "none");
    CHECK(first_on.control("a") == "brigade maud");
    CHECK(first_on.control("b") == "none");
    CHECK(brigade_of({"", "at: null, type: mounted"}).findings() == "brigade-mix maud");

    Scene leaderless = brigade_of({"", ""}, "at: null");
    CHECK(leaderless.findings() == "none");
    CHECK(leaderless.control("a") == "none");
}

TEST_CASE("Each race follows only some races, in a brigade and directly alike") {
    const Ids races{"human", "high-elf", "wood-elf", "dwarf",   "orc",      "goblin",
                    "troll", "ogre",     "giant",    "saurian", "hobgoblin"};
    // One row for each race of troops, with a mark for each commander that it follows; both in the order above.
    const Ids follows{"xxxx.......", ".xx........", "xxx........", "x..x.......", "x...x.xx..x", "x...xx.x..x",
                      "x...xxxxx.x", "....x..x..x", "xxx...xxx.x", ".........x.", "....xx.x..x"};
    for (std::size_t leader = 0; leader < races.size(); ++leader) {
        Scene scene = Scene::fantasy_warlord().character("maud", "cf: 11, at: null, race: " + races[leader]);
        for (std::size_t i = 0; i < races.size(); ++i) {
            scene.unit(races[i], fmt::format("race: {}, brigade: maud, at: [{}, 600]", races[i], 100 + 150 * i));
            scene.character("with-" + races[i], fmt::format("race: {}, at: null, leads: {}", races[leader], races[i]));
        }
        for (std::size_t troops = 0; troops < races.size(); ++troops) {
            INFO(races[troops] << " under " << races[leader]);
            const bool willing = follows[troops][leader] == 'x';
            CHECK(mentions("command-race " + races[troops]).match(scene.findings()) == !willing);
            CHECK((scene.laid(races[troops]).control == Control::Direct) == willing);
        }
    }
}

TEST_CASE("The general has the highest CF, is the first of equals, or is appointed") {
    Scene scene = Scene::fantasy_warlord();
    scene.character("heir", "cf: 1, at: null").character("first", "cf: 4, at: null").character("last", "cf: 4");
    CHECK(Scene(scene).report().generals[0] == 1U);
    CHECK_FALSE(Scene(scene).report().generals[1]);
    CHECK(Scene(scene).with("sides: [{id: red, general: heir}]").report().generals[0] == 0U);
}

TEST_CASE("John Company's brigades only group the order of battle") {
    Scene scene = Scene::john_company().character("major", "at: [100, 100]").unit("u", "brigade: major");
    CHECK(scene.findings() == "none");
    CHECK(scene.control("u") == "no rules");
}
