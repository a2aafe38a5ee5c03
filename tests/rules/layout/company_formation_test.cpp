#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/format.h>

using namespace sandtable;
using support::mentions;
using support::Scene;

namespace {

Scene regiment(const std::string& keys) {
    return Scene::john_company().unit("u", keys);
}

Scene battery(const std::string& keys) {
    return regiment("type: artillery, base: [20, 20], gun_base: [40, 50], " + keys);
}

} // namespace

TEST_CASE("John Company: each troop type has its formations") {
    const std::map<std::string, Ids> may_use{
        {"regular-infantry", {"line", "road-column", "field-column", "skirmish", "square"}},
        {"regular-cavalry", {"line", "road-column", "field-column", "skirmish"}},
        {"irregular-infantry", {"mass"}},
        {"irregular-cavalry", {"mass"}},
        {"artillery", {"line", "road-column", "field-column"}}};
    for (const auto& [type, formations] : may_use) {
        for (const char* formation : {"line", "road-column", "field-column", "skirmish", "square", "mass"}) {
            CAPTURE(type, formation);
            CHECK(regiment(fmt::format("type: {}, formation: {}, count: 4", type, formation)).findings() ==
                  (has(formations, formation) ? "none" : "formation-not-allowed u"));
        }
    }
    CHECK_THAT(regiment("type: irregular-infantry").messages(), mentions("only mass"));
}

TEST_CASE("John Company: a line is one rank of touching stands") {
    CHECK(regiment("count: 3").stands("u") == "870 600 0, 900 600 0, 930 600 0");
    CHECK(regiment("count: 2, at: [900, 600, 90]").stands("u") == "900 585 90, 900 615 90");
    CHECK(regiment("files: 4").findings() == "formation-shape u");
    CHECK_THAT(regiment("files: 4").messages(), mentions("legal 8 wide"));
    CHECK(regiment("files: 20").laid("u").measurements.files == 8);
}

TEST_CASE("John Company: a road column is at most two wide, and deeper than wide") {
    CHECK(regiment("formation: road-column, files: 2, count: 5").findings() == "none");
    CHECK(regiment("formation: road-column, files: 2, count: 4").findings() == "formation-shape u");
    CHECK(regiment("formation: road-column, files: 3, count: 12").findings() == "formation-shape u");
    CHECK(regiment("formation: road-column, count: 1").findings() == "formation-shape u");
}

TEST_CASE("John Company: a field column has more ranks than files, a short rank included") {
    CHECK(regiment("formation: field-column, files: 3, count: 10").findings() == "none");
    CHECK(regiment("formation: field-column, files: 3, count: 9").findings() == "formation-shape u");
    CHECK(regiment("formation: field-column, ranks: 4, count: 10").laid("u").measurements.files == 3);
    CHECK(regiment("formation: field-column, files: 2").matches("u") == "road-column, field-column");
}

TEST_CASE("John Company: open order leaves room for one stand each way, in line and column only") {
    CHECK(regiment("count: 2, open: true").stands("u") == "870 600 0, 930 600 0");
    CHECK(regiment("formation: road-column, files: 2, count: 6, open: true").laid("u").measurements.size ==
          Size{90, 100});
    CHECK(regiment("formation: square, open: true").findings() == "formation-not-allowed u");
    CHECK(regiment("formation: skirmish, open: true").findings() == "formation-not-allowed u");
    CHECK(regiment("type: irregular-infantry, formation: mass, open: true").findings() == "formation-not-allowed u");
}

TEST_CASE("John Company: skirmishers stand three to four stands apart") {
    CHECK(regiment("formation: skirmish, count: 4, files: 2").stands("u") ==
          "840 600 0, 960 600 0, 840 680 0, 960 680 0");
    CHECK(regiment("formation: skirmish, spacing: 4").findings() == "none");
    CHECK(regiment("formation: skirmish, spacing: 2.9").findings() == "formation-shape u");
    CHECK(regiment("formation: skirmish, spacing: 4.1").findings() == "formation-shape u");
}

TEST_CASE("John Company: only two ranks of skirmishers fire") {
    CHECK(regiment("formation: skirmish, files: 4").fact("u", "firing") == 8);
    Scene deep = regiment("formation: skirmish, files: 3");
    CHECK(deep.fact("u", "firing") == 6);
    CHECK(deep.findings() == "fire-reduced u");
    CHECK(deep.report().legal());
}

TEST_CASE("John Company: part of a unit may skirmish ahead of the rest") {
    Scene screened = regiment("count: 5, skirmishers: 2");
    CHECK(screened.stands("u") == "870 600 0, 900 600 0, 930 600 0, 840 520 0, 960 520 0");
    CHECK(screened.laid("u").measurements.files == 3);
    CHECK(screened.findings() == "none");
    CHECK(regiment("count: 5, skirmishers: 5").findings() == "formation-shape u");
    CHECK(regiment("type: irregular-infantry, formation: mass, count: 10, skirmishers: 1").findings() ==
          "formation-not-allowed u");
}

TEST_CASE("John Company: a square's spare stands go to the front, the rear, then the right") {
    const std::map<int, std::vector<int>> front_right_rear_left{
        {4, {1, 1, 1, 1}}, {8, {2, 2, 2, 2}}, {9, {3, 2, 2, 2}}, {10, {3, 2, 3, 2}}, {11, {3, 3, 3, 2}}};
    for (const auto& [count, expected] : front_right_rear_left) {
        Scene square = regiment(fmt::format("formation: square, count: {}", count));
        std::vector<int> faces(4);
        for (const Stand& stand : square.laid("u").stands) {
            ++faces.at(std::lround(stand.pose.facing / 90));
        }
        CHECK(faces == expected);
        CHECK(square.fact("u", "firing") == count);
        CHECK(square.fact("u", "has_flanks") == 0);
    }
    CHECK(regiment("formation: square, count: 3").findings() == "formation-shape u");
}

TEST_CASE("John Company: a mass is as wide as it is deep, or as near as its count allows") {
    const std::map<int, std::vector<int>> legal{{1, {1}}, {2, {1, 2}},  {4, {2}},     {6, {2, 3}}, {7, {3}},
                                                {9, {3}}, {10, {3, 4}}, {12, {3, 4}}, {13, {4}}};
    for (const auto& [count, expected] : legal) {
        std::vector<int> widths;
        for (int files = 1; files <= std::min(count, 5); ++files) {
            const auto keys =
                fmt::format("type: irregular-cavalry, formation: mass, count: {}, files: {}", count, files);
            if (regiment(keys).report().legal()) {
                widths.push_back(files);
            }
        }
        CAPTURE(count);
        CHECK(widths == expected);
    }
}

TEST_CASE("John Company: lines, columns and masses fire with their front rank") {
    CHECK(regiment("").fact("u", "firing") == 8);
    CHECK(regiment("formation: road-column, files: 2").fact("u", "firing") == 2);
    CHECK(regiment("type: irregular-infantry, formation: mass, count: 9").fact("u", "firing") == 3);
}

TEST_CASE("John Company: a gun's state places its crew, and decides whether it moves and fires") {
    const auto [state, gun_then_crew, moves, fires] = GENERATE(table<std::string, std::string, int, int>({
        {"limbered", "900 690 180, 900 620 0, 900 600 0", 1, 0},
        {"unlimbered", "900 600 0, 870 630 0, 930 630 0", 0, 1},
        {"prolong-and-fire", "900 600 0, 890 650 0, 910 650 0", 1, 1},
        {"prolonge", "900 620 0, 890 600 0, 910 600 0", 1, 0},
    }));
    Scene gun = battery("count: 1, crew: 2, gun: " + state);
    CHECK(gun.stands("u") == gun_then_crew);
    CHECK(gun.fact("u", "can_move") == moves);
    CHECK(gun.fact("u", "firing") == fires);
}

TEST_CASE("John Company: every crew stand of an unlimbered gun touches it") {
    Scene gun = battery(fmt::format("count: 1, gun: unlimbered, crew: {}", GENERATE(range(1, 8))));
    const auto& stands = gun.laid("u").stands;
    for (const Stand& crew : stands) {
        CHECK(shortest_line(crew.box(), stands.front().box()).length() < noise);
    }
    CHECK(gun.findings() == "none");
}

TEST_CASE("John Company: a battery's formation is counted in guns") {
    Scene line = battery("count: 3, crew: 2, gun: unlimbered");
    CHECK(line.laid("u").measurements.files == 3);
    CHECK(line.laid("u").stands.size() == 9);
    CHECK(line.fact("u", "firing") == 3);
    CHECK(battery("count: 2, formation: road-column, files: 1, gun: limbered").findings() == "none");
    CHECK(battery("count: 2, formation: road-column, files: 2, gun: limbered").findings() == "formation-shape u");
    CHECK(battery("count: 1, crew: 8, gun: unlimbered").findings() == "formation-shape u");
}
