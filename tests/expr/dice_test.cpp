#include "sandtable/expr/dice.hpp"
#include "support/catch.hpp"

#include <cmath>

using sandtable::expr::Dice;

namespace {

/// In how many of the equally likely throws the dice come to this or more.
long long ways_to_reach(const Dice& dice, int least) {
    double steps = 1e9;
    double chance = 0;
    for (const auto& [thrown, each] : dice.odds({}, steps)) {
        chance += thrown.sum >= least ? each : 0;
    }
    return std::llround(chance * dice.outcomes());
}

} // namespace

TEST_CASE("Dice have exact odds", "[dice]") {
    const Dice two = Dice::parse("2d6").value();
    CHECK(two.outcomes() == 36);
    CHECK(ways_to_reach(two, 7) == 21);
    CHECK(ways_to_reach(two, 2) == 36);
    CHECK(ways_to_reach(two, 13) == 0);
    const Dice swing = Dice::parse(" 1D6 - d6 + 2").value();
    CHECK(ways_to_reach(swing, 2) == 21);
    CHECK(ways_to_reach(swing, 7) == 1);
    CHECK(swing.lowest() == -3);
    CHECK(swing.outcome(Dice::read_faces("2, 5").value()).sum == -1);
    CHECK(swing.roll([](int sides) { return sides; }) == std::vector{6, 6});
}

TEST_CASE("What are not dice, or not their faces, is refused", "[dice]") {
    for (const char* faces : {"", "3", "3 7", "0 1", "1 2 3"}) {
        CHECK(!Dice::parse("2d6")->could_show(Dice::read_faces(faces).value()));
    }
    CHECK(!Dice::read_faces("a b"));
    for (const char* text : {"", "7", "d", "2d", "0d6", "d1", "2d6+", "2d6 3", "501d6", "d101", "99999999999d6", "d[3]",
                             "d[1,2", "d[1,x]", "d[1,101]"}) {
        CHECK(!Dice::parse(text));
    }
}

TEST_CASE("A die may be given by its faces", "[dice]") {
    const Dice average = Dice::parse("2d[5, 4,4,3,3,2]").value();
    CHECK(average.text() == "2d[2,3,3,4,4,5]");
    CHECK(ways_to_reach(average, 9) == 5);
    CHECK(!average.could_show(std::vector{1, 3}));
    CHECK(average.roll([](int /*sides*/) { return 3; }) == std::vector{3, 3});
}

TEST_CASE("A die is rolled again only once, and its new face follows the others", "[dice]") {
    Dice dice = Dice::parse("2d6").value();
    dice.roll_again([](int face) { return face == 1; });
    CHECK(dice.faces_needed(std::vector{1, 4}) == 3);
    CHECK(dice.outcome(std::vector{1, 4, 1}).sum == 5);
    CHECK(dice.outcome(std::vector{4, 1, 6}).sum == 10);
    CHECK(ways_to_reach(dice, 12) == 49);
    CHECK(ways_to_reach(dice, 3) == 1295);
}

TEST_CASE("Only the dice that are kept count", "[dice]") {
    Dice dice = Dice::parse("3d6").value();
    dice.keep(2);
    CHECK(dice.outcome(std::vector{5, 1, 4}).sum == 9);
    CHECK(dice.highest() == 12);
    CHECK(ways_to_reach(dice, 12) == 16);
    dice.keep(-2);
    CHECK(dice.outcome(std::vector{5, 1, 4}).sum == 5);
    CHECK(ways_to_reach(dice, 12) == 1);
}

TEST_CASE("Odds that would take too long are not given", "[dice]") {
    double steps = 1e6;
    CHECK(Dice::parse("500d100")->odds({}, steps).empty());
}
