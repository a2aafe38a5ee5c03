#include "sandtable/rules/loose_stands.hpp"
#include "support/troops.hpp"

namespace sandtable::fixtures {
namespace {

Unit loose_line(int count = 8) {
    return loosened(company(), troops("regular-infantry", "line", count));
}

Unit loose_riders(int count) {
    Unit unit = troops("mounted", "circle", count);
    unit.weapons = {"bow"};
    return loosened(warlord(), unit);
}

bool says(const std::string& text, std::string_view part) {
    UNSCOPED_INFO(text);
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("A fault names the stand and gives the measure", "[loose]") {
    CHECK(fault_of(company(), nudged(loose_line(), 2, {0, -8})) ==
          "Guards are not in line: the third stand from the left is 8 mm ahead of its rank.");
    CHECK(says(fault_of(company(), nudged(loose_line(), 7, {8, 0})),
               "eighth stand from the left is 8 mm too far from its neighbour"));
    CHECK(says(fault_of(company(), nudged(loose_line(), 0, {0, 20}, 180)),
               "first stand from the left faces the wrong way"));
    Unit column = loosened(company(), troops("regular-infantry", "field-column", 11, 3));
    column = nudged(nudged(column, 9, {0, -80}), 10, {0, -80});
    CHECK(says(fault_of(company(), column), "the short rank is in front"));
    column.formation.clear();
    CHECK(says(fault_of(company(), column), "The nearest is field column"));
}

TEST_CASE("Gaps that are too wide are called that, and no stand is sent to the far end", "[loose]") {
    Unit spread = loose_line();
    Unit split = loose_line();
    for (std::size_t i = 0; i < 8; ++i) {
        spread = nudged(spread, i, {3.0 * static_cast<double>(i), 0});
        split = nudged(split, i, {i < 4 ? 0.0 : 30.0, 0});
    }
    CHECK(says(fault_of(company(), spread), "is 3 mm too far from its neighbour"));
    CHECK(!says(fault_of(company(), spread), "from its place"));
    CHECK(says(fault_of(company(), split), "is 30 mm too far from its neighbour"));
}

TEST_CASE("A short rank in front is called that at any width", "[loose]") {
    const int files = GENERATE(3, 4, 5, 8);
    const int odd = GENERATE_COPY(range(1, files));
    Unit unit = loosened(warlord(), troops("infantry", "line", 2 * files + odd, files));
    for (int i = 0; i < odd; ++i) {
        unit = nudged(unit, 2 * files + i, {0, -60});
    }
    CHECK(says(fault_of(warlord(), unit), "the short rank is in front"));
}

TEST_CASE("A square of an odd number may leave its spare stand's width open", "[loose]") {
    Unit square = loosened(company(), troops("regular-infantry", "square", 9));
    const double width = judged(company(), square).stands[0].size.width;
    CHECK(fault_of(company(), nudged(nudged(square, 7, {-width, 0}), 8, {-width, 0})).empty());
    CHECK(!fault_of(company(), nudged(nudged(square, 7, {-2 * width, 0}), 8, {-2 * width, 0})).empty());
}

TEST_CASE("Reforming takes out the stagger that disorder allowed", "[loose]") {
    Unit unit = nudged(loose_line(), 3, {0, 9});
    unit.record.values["disordered"] = true;
    const Battle reformed =
        after(company(), battle_of({unit}), {{act::Start{}}, {act::Reform{unit.id, {15}}}, {act::EndTurn{}}});
    CHECK(!reformed.units[0]->record.is_set("disordered"));
    CHECK(fault_of(company(), *reformed.units[0]).empty());
}

TEST_CASE("Losses do not excuse a stand that is then moved astray", "[loose]") {
    const Battle holed = after(company(), battle_of({loose_line()}), {{act::Lose{.id = "u1", .stand = 3}}});
    REQUIRE(fault_of(company(), *holed.units[0]).empty());
    const Battle strayed = after(company(), holed, {{act::Shift{"u1", 0, {{500, 200}, 0}}}});
    CHECK(!fault_of(company(), *strayed.units[0]).empty());
}

TEST_CASE("The tolerance includes its end, at any angle", "[loose]") {
    for (const double facing : {0.0, 33.0, 90.0, 271.5}) {
        Unit laid = troops("regular-infantry", "line", 8);
        laid.at->facing = facing;
        const Unit line = loosened(company(), laid);
        CHECK(fault_of(company(), nudged(line, 3, ahead_of(facing) * 2)).empty());
        CHECK(!fault_of(company(), nudged(line, 3, ahead_of(facing) * 2.1)).empty());
        CHECK(fault_of(company(), nudged(line, 7, right_of(facing) * 2)).empty());
        CHECK(!fault_of(company(), nudged(line, 7, right_of(facing) * 2.1)).empty());
    }
}

TEST_CASE("A short rank may sit anywhere behind the rank before it, unbroken", "[loose]") {
    const Unit block = loosened(warlord(), troops("infantry", "line", 7, 5));
    const auto slid = [&](double by) { return nudged(nudged(block, 5, {by, 0}), 6, {by, 0}); };
    for (const double by : {-20.0, -10.0, 7.0, 40.0}) {
        CHECK(fault_of(warlord(), slid(by)).empty());
    }
    CHECK(!fault_of(warlord(), slid(-30)).empty());
    CHECK(!fault_of(warlord(), slid(50)).empty());
    CHECK(!fault_of(warlord(), nudged(block, 6, {20, 0})).empty());
}

TEST_CASE("Stands that make another formation are told so", "[loose]") {
    Unit line = loose_line();
    line.formation = "square";
    CHECK(fault_of(company(), line) == "Guards stand in line, not in square.");
    line.formation = "mass";
    CHECK(judged(company(), line).fault()->code == code::formation_not_allowed);

    Unit open = troops("infantry", "line", 10, 5);
    open.open = true;
    Unit dwarves = loosened(warlord(), open);
    dwarves.race = "dwarf";
    dwarves.open = false;
    CHECK(judged(warlord(), dwarves).fault()->code == code::formation_not_allowed);
}

TEST_CASE("A disordered unit may stagger by half a stand's depth", "[loose]") {
    Unit column = loosened(company(), troops("regular-infantry", "road-column", 8, 2));
    const auto staggered = [&](double by) {
        Unit unit = column;
        for (std::size_t i = 1; i < 8; i += 2) {
            unit = nudged(unit, i, {0, by});
        }
        return unit;
    };
    CHECK(!fault_of(company(), staggered(10)).empty());
    column.record.values["disordered"] = true;
    CHECK(fault_of(company(), staggered(10)).empty());
    CHECK(!fault_of(company(), staggered(13)).empty());
}

TEST_CASE("A square may be built with open corners, but not apart or inside out", "[loose]") {
    Unit square = loosened(company(), troops("regular-infantry", "square", 8));
    const auto with_faces_at = [&](double reach, double turn) {
        for (std::size_t i = 0; i < 8; ++i) {
            const Pose front{{900 + (i % 2 == 0 ? -12.5 : 12.5), 600 - reach}, turn};
            square.stands[i].pose = Motion{{}, {900, 600}, 90 * std::floor(static_cast<double>(i) / 2)}(front);
        }
        return fault_of(company(), square);
    };
    CHECK(with_faces_at(45, 0).empty());
    CHECK(!with_faces_at(55, 0).empty());
    CHECK(!with_faces_at(25, 180).empty());
}

TEST_CASE("In a square, block or ring the stand that slips outward is blamed", "[loose]") {
    for (const int count : {4, 8, 9, 12, 20}) {
        for (const auto& [ruleset, unit] :
             {std::pair(&company(), loosened(company(), troops("regular-infantry", "square", count))),
              std::pair(&warlord(), loosened(warlord(), troops("infantry", "hedgehog", count))),
              std::pair(&warlord(), loose_riders(count))}) {
            const Arrangement read = judged(*ruleset, nudged(unit, 0, {0, -8}));
            CAPTURE(count, unit.formation, fault_of(*ruleset, nudged(unit, 0, {0, -8})));
            REQUIRE(read.fault());
            REQUIRE(read.fault()->places.size() == 1);
            CHECK(norm(read.fault()->places[0].centre - read.stands[0].box().centre) < noise);
        }
    }
}

TEST_CASE("Half a ring is no ring", "[loose]") {
    Unit riders = loose_riders(12);
    riders.stands.resize(7);
    CHECK(judged(warlord(), riders).matches.empty());
}

TEST_CASE("Figures that share bases are counted one by one", "[loose]") {
    Unit unit = troops("infantry", "line", 12, 6);
    unit.per_base = 3;
    const Unit loose = loosened(warlord(), unit);
    const Arrangement read = judged(warlord(), loose);
    CHECK(loose.stands.size() == 4);
    CHECK(!read.fault());
    CHECK(read.measurements.count == 12);
    CHECK(read.measurements.files == 6);
    unit.files = 5;
    CHECK(std::holds_alternative<Refusal>(rules::apply(warlord(), battle_of({unit}), {act::Loosen{"u1"}})));
}

TEST_CASE("Two or more stands in a skirmish rank ahead are skirmishers without being named so", "[loose]") {
    Unit unit = troops("regular-infantry", "line", 8);
    unit.skirmishers = 2;
    Unit loose = loosened(company(), unit);
    loose.skirmishers = 0;
    CHECK(judged(company(), loose).measurements.skirmishers == 2);
    CHECK(fault_of(company(), loose).empty());
    CHECK(!fault_of(company(), nudged(loose_line(), 7, {0, -80})).empty());
}

TEST_CASE("Crews that stand for another state of the gun are told so", "[loose]") {
    Unit unit = troops("artillery", "line", 2);
    unit.gun = "prolonge";
    Unit loose = loosened(company(), unit);
    loose.gun = "unlimbered";
    CHECK(says(fault_of(company(), loose), "the crews stand as for prolonge"));
}

TEST_CASE("A unit's own stands may not overlap", "[loose]") {
    const Arrangement read = judged(company(), nudged(loose_line(), 0, {10, 0}));
    CHECK(std::ranges::count(read.findings, code::overlap, &Finding::code) == 1);
}

TEST_CASE("Dressing moves only the stray, and costs nothing in battle", "[loose]") {
    const Unit line = loose_line();
    const Battle battle = after(company(), battle_of({line}),
                                {{act::Start{}}, {act::Shift{"u1", 2, {{700, 500}, 40}}}, {act::Dress{"u1"}}});
    for (std::size_t i = 0; i < line.stands.size(); ++i) {
        CHECK(norm(battle.units[0]->stands[i].pose.position - line.stands[i].pose.position) < noise);
    }
    CHECK(battle.units[0]->this_turn == TurnState{});
    CHECK(!battle.log->back().umpire);
}

TEST_CASE("In battle a stand that is set far from its place is logged as the umpire's doing", "[loose]") {
    const Unit line = loose_line();
    const auto is_umpires = [&](Vec by) {
        const act::Shift shift{"u1", 2, {line.stands[2].pose.position + by, 0}};
        return after(company(), battle_of({line}), {{act::Start{}}, {shift}}).log->back().umpire;
    };
    CHECK(!is_umpires({0, 5}));
    CHECK(is_umpires({0, 200}));
}

TEST_CASE("Dressing into another formation is a change of formation", "[loose]") {
    Unit unit = loosened(company(), troops("regular-infantry", "road-column", 8, 2));
    unit.formation = "line";
    Battle battle = battle_of({unit});
    battle.turn = 1;
    battle = after(company(), battle, {{act::Dress{"u1"}}});
    CHECK(battle.units[0]->formation == "road-column");
    CHECK(battle.units[0]->loose());
    CHECK(battle.units[0]->this_turn.changed_formation);
}

TEST_CASE("Losses never make loose stands illegal", "[loose]") {
    const auto lose = [](const Unit& unit, const act::Lose& loss) {
        return *after(company(), battle_of({unit}), {{act::Start{}}, {loss}}).units[0];
    };
    const Unit shorter = lose(loose_line(), {.id = "u1", .count = 2, .from = act::LossFrom::Left});
    CHECK(judged(company(), shorter).findings.empty());
    CHECK(judged(company(), shorter).at->position.x == Approx(925));

    const Unit holed = lose(loose_line(), {.id = "u1", .stand = 3});
    CHECK(judged(company(), holed).findings.at(0).code == code::formation_depleted);
    CHECK(judged(company(), holed).measurements.front == 7);

    const Unit battery = lose(loosened(company(), troops("artillery", "line", 3)), {.id = "u1"});
    CHECK(battery.count == 2);
    CHECK(battery.stands.size() == 8);
    CHECK(judged(company(), lose(battery, {.id = "u1", .count = 3, .crew = true})).findings.empty());

    Unit screened = troops("regular-infantry", "line", 6);
    screened.skirmishers = 3;
    const Unit left = lose(loosened(company(), screened), {.id = "u1", .count = 3});
    CHECK(left.formation == "skirmish");
    CHECK(judged(company(), left).findings.empty());
}

TEST_CASE("A heap of stands gets a verdict, and can be dressed", "[loose]") {
    Unit heap = loose_line(9);
    heap.formation.clear();
    for (LooseStand& stand : heap.stands) {
        stand.pose = heap.stands.front().pose;
    }
    CHECK(judged(company(), heap).matches.empty());
    const auto mended = rules::dressed(company(), heap, company().tolerance);
    REQUIRE(mended);
    CHECK(judged(company(), *mended).findings.empty());
}

TEST_CASE("A stagger does not add up along the rank", "[loose]") {
    Unit stairs = loose_line();
    stairs.record.values["disordered"] = true;
    Unit zigzag = stairs;
    Unit too_much = stairs;
    for (std::size_t i = 0; i < 8; ++i) {
        stairs = nudged(stairs, i, {0, 10 * static_cast<double>(i)});
        zigzag = nudged(zigzag, i, {0, std::array{0.0, 10.0, 0.0, -10.0}.at(i % 4)});
        too_much = nudged(too_much, i, {0, i % 2 == 0 ? 0.0 : 13.0});
    }
    CHECK(says(fault_of(company(), stairs), "are not in line"));
    CHECK(fault_of(company(), zigzag).empty());
    CHECK(says(fault_of(company(), too_much), "are not in line: "));
    CHECK(says(fault_of(company(), too_much), "13 mm"));
}

TEST_CASE("A stray out in front is not called too close to its neighbour", "[loose]") {
    CHECK(!says(fault_of(company(), nudged(loose_line(9), 8, {-100, -80})), "too close"));
}

TEST_CASE("Stands in a formation that is for other troops are told so", "[loose]") {
    Unit square = loosened(company(), troops("regular-infantry", "square", 8));
    square.base = company().types.find(square.type)->base;
    square.type = "regular-cavalry";
    square.formation.clear();
    CHECK(fault_of(company(), square) == "Guards stand in square, which regular cavalry may not use.");
}

} // namespace sandtable::fixtures
