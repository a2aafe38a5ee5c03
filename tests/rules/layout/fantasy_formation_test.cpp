#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

Scene warband(const std::string& keys) {
    return Scene::fantasy_warlord().unit("u", keys);
}

Scene riders(const std::string& keys) {
    return warband("type: mounted, base: [25, 50], formation: circle, " + keys);
}

} // namespace

TEST_CASE("Fantasy Warlord: a column's shortest file is at least twice its front") {
    CHECK(warband("formation: column, files: 3, count: 20").findings() == "none");
    CHECK(warband("formation: column, files: 3, count: 18").findings() == "none");
    Scene stubby = warband("formation: column, files: 3, count: 17");
    CHECK(stubby.findings() == "formation-shape u");
    CHECK(stubby.matches("u") == "line");
    CHECK_THAT(stubby.messages(), mentions("legal 1 or 2 wide"));
}

TEST_CASE("Fantasy Warlord: a line is any block that is not a column") {
    CHECK(warband("files: 10").findings() == "none");
    CHECK(warband("files: 3, count: 17").findings() == "none");
    CHECK(warband("files: 3, count: 18").findings() == "formation-shape u");
    CHECK(warband("count: 1").findings() == "none");
}

TEST_CASE("A unit that names no formation or width is given a legal one") {
    CHECK(warband("formation: null, files: 2").laid("u").formation->id == "column");
    CHECK(warband("formation: column, count: 8").laid("u").measurements.files == 2);
}

TEST_CASE("A short rank goes behind the middle files") {
    CHECK_THAT(warband("count: 7, files: 5").stands("u"), mentions("940 600 0, 880 620 0, 900 620 0"));
    CHECK(warband("count: 7, files: 5").laid("u").measurements.ranks() == 2);
}

TEST_CASE("Fantasy Warlord: a hedgehog is infantry facing all four ways, and stays put") {
    Scene hedgehog = warband("formation: hedgehog, count: 16");
    CHECK(hedgehog.findings() == "none");
    CHECK(hedgehog.laid("u").measurements.size == Size{80, 80});
    for (const Stand& stand : hedgehog.laid("u").stands) {
        CHECK(dot(ahead_of(stand.pose.facing), stand.box().centre - hedgehog.laid("u").body().centre) > 0);
    }
    CHECK(hedgehog.fact("u", "can_move") == 0);
    CHECK(hedgehog.fact("u", "has_flanks") == 0);
    CHECK(hedgehog.fact("u", "fighting") == 4);
    CHECK(warband("formation: hedgehog, count: 3").findings() == "formation-shape u");
    CHECK(warband("formation: hedgehog, type: mounted").findings() == "formation-not-allowed u");
}

TEST_CASE("Fantasy Warlord: only riders with missiles form a circle") {
    for (const char* weapon : {"bow", "shortbow", "longbow", "crossbow", "sling", "javelin"}) {
        CHECK(riders(fmt::format("weapons: [{}]", weapon)).findings() == "none");
    }
    CHECK(riders("weapons: [spear]").findings() == "formation-not-allowed u");
    CHECK(riders("weapons: [bow], count: 3").findings() == "formation-shape u");
    CHECK(warband("formation: circle, weapons: [bow]").findings() == "formation-not-allowed u");
}

TEST_CASE("Fantasy Warlord: a circle rides one way round, and may be widened to surround an enemy") {
    Scene circle = riders("weapons: [bow], count: 8, radius: 120").unit("prey", "side: blue, at: [900, 710]");
    const Vec middle = circle.laid("u").body().centre;
    for (const Stand& stand : circle.laid("u").stands) {
        CHECK(cross(stand.box().centre - middle, ahead_of(stand.pose.facing)) == Approx(120));
    }
    CHECK(circle.findings() == "none");
    CHECK(circle.fact("u", "can_move") == 0);
    CHECK(circle.fact("u", "target_ranks") == 1);
}

TEST_CASE("Fantasy Warlord: elves, humans, goblins and saurians have an open order") {
    for (const char* race : {"human", "high-elf", "wood-elf", "goblin", "saurian"}) {
        CHECK(warband(fmt::format("open: true, race: {}", race)).findings() == "none");
    }
    for (const char* race : {"dwarf", "orc", "troll", "ogre", "giant", "hobgoblin"}) {
        CHECK(warband(fmt::format("open: true, race: {}", race)).findings() == "formation-not-allowed u");
    }
    CHECK(warband("open: true, formation: hedgehog").findings() == "formation-not-allowed u");
    SECTION("and a refusal that the book does not make says that it is assumed") {
        CHECK_THAT(warband("open: true, race: troll").messages(), mentions("assumed"));
        CHECK_THAT(warband("open: true, race: dwarf").messages(), !mentions("assumed"));
    }
}

TEST_CASE("Fantasy Warlord: open order leaves half a base between figures, moves further and may evade") {
    Scene open = warband("open: true");
    CHECK(open.laid("u").measurements.size == Size{140, 50});
    CHECK(open.fact("u", "move_factor") == 1.25);
    CHECK(open.fact("u", "can_evade") == 1);
    CHECK(warband("").fact("u", "can_evade") == 0);
    CHECK(warband("open: true, open_base: [25, 25]").laid("u").measurements.size == Size{125, 50});
}

TEST_CASE("Fantasy Warlord: each full rank adds to the rank bonus, up to five") {
    CHECK(warband("count: 5").fact("u", "rank_bonus") == 1);
    CHECK(warband("count: 14, files: 5").fact("u", "rank_bonus") == 2);
    CHECK(warband("count: 35, files: 5").fact("u", "rank_bonus") == 5);
    CHECK(warband("count: 35, files: 5").fact("u", "target_ranks") == 7);
    CHECK(warband("type: monster, kind: drake, count: 2").fact("u", "rank_bonus") == 0);
}

TEST_CASE("Fantasy Warlord: long weapons let more ranks of infantry fight") {
    const auto [weapon, fighting] =
        GENERATE(table<std::string, int>({{"sword", 5}, {"spear", 10}, {"polearm", 10}, {"pike", 15}, {"ladle", 5}}));
    CHECK(warband("count: 20, files: 5, weapons: [" + weapon + "]").fact("u", "fighting") == fighting);
    CHECK(warband("count: 20, files: 5, type: mounted, weapons: [" + weapon + "]").fact("u", "fighting") == 5);
}

TEST_CASE("Fantasy Warlord: disorder takes away rank bonus and reach, but not depth as a target") {
    Scene shaken = warband("count: 15, files: 5, weapons: [pike], disordered: true");
    CHECK(shaken.fact("u", "rank_bonus") == 0);
    CHECK(shaken.fact("u", "fighting") == 5);
    CHECK(shaken.fact("u", "target_ranks") == 3);
    CHECK(shaken.stands("u") == warband("count: 15, files: 5").stands("u"));
}

TEST_CASE("Fantasy Warlord: the standard is in the middle or at an end of the front rank") {
    Scene middle = warband("standards: 1, musicians: 1");
    CHECK(middle.laid("u").stands[2].role == Role::Standard);
    CHECK(middle.laid("u").stands[3].role == Role::Musician);
    CHECK(warband("standards: 1, standard_place: left").laid("u").stands[0].role == Role::Standard);
    CHECK(warband("standards: 1, formation: column, files: 1").laid("u").stands[0].role == Role::Standard);
}

TEST_CASE("Fantasy Warlord: a column may double its move unless it sees an enemy nearer than 50 cm") {
    const auto may_double = [](const std::string& other) {
        return warband("formation: column, files: 2").unit("other", other).fact("u", "double_move") != 0;
    };
    CHECK(may_double("side: blue, at: [900, 100, 180]"));
    CHECK_FALSE(may_double("side: blue, at: [900, 100.1, 180]"));
    CHECK(may_double("side: blue, at: [900, 400, 180], hidden: true"));
    CHECK(may_double("side: blue, at: null"));
    CHECK(may_double("at: [900, 400]"));
    CHECK(warband("").fact("u", "double_move") == 0);
}
