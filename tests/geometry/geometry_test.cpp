#include "sandtable/geometry/footprint.hpp"
#include "sandtable/geometry/region.hpp"
#include "sandtable/geometry/spatial_index.hpp"
#include "support/catch.hpp"

using namespace sandtable;

namespace {

Box square_at(double x, double y, double facing = 0) {
    return Box::at({{x, y}, facing}, {20, 20});
}

} // namespace

TEST_CASE("A pose is the middle of the front edge, and facing runs clockwise from the top") {
    CHECK(Box::at({{300, 200}, 0}, {100, 40}).bounds() == Bounds{{250, 200}, {350, 240}});
    CHECK(Box::at({{300, 200}, 90}, {100, 40}).bounds() == Bounds{{260, 150}, {300, 250}});
    CHECK(Box::at({{300, 200}, 180}, {100, 40}).bounds() == Bounds{{250, 160}, {350, 200}});
    CHECK(ahead_of(90) == Vec{1, 0});
    CHECK(facing_of({-1, 0}) == Approx(270));
}

TEST_CASE("Angles wrap around") {
    CHECK(normal_angle(-90) == 270);
    CHECK(normal_angle(720) == 0);
    CHECK(normal_angle(-1e-18) == 0);
    CHECK(turn_between(350, 10) == 20);
    CHECK(turn_between(10, 350) == -20);
}

TEST_CASE("A frame turns local points into table points and back") {
    const Frame frame({{100, 100}, 90});
    CHECK(frame.to_table(Vec{10, 5}) == Vec{95, 110});
    CHECK(frame.to_local(Vec{95, 110}) == Vec{10, 5});
}

TEST_CASE("A limit includes its end, and rounding noise decides nothing") {
    CHECK(within(50, 50));
    CHECK(within(50.009, 50));
    CHECK_FALSE(within(50.1, 50));
}

TEST_CASE("The distance between two bases is the shortest line between them") {
    CHECK(shortest_line(square_at(0, 0), square_at(70, 5)).length() == Approx(50));
    CHECK(shortest_line(square_at(0, 0), square_at(50, 60)).length() == Approx(50));
    CHECK(shortest_line(square_at(0, 0), square_at(20, 0)).length() == 0);
    const Box diamond{{50, 10}, right_of(45), 10, 10};
    CHECK(shortest_line(square_at(0, 0), diamond).length() == Approx(40 - 10 * std::numbers::sqrt2));
}

TEST_CASE("Bases that cross with no corner inside each other still meet") {
    const Box across = Box::of({{-50, -5}, {50, 5}});
    const Box along = Box::of({{-5, -50}, {5, 50}});
    CHECK(shortest_line(across, along).length() == 0);
    CHECK(separation(across, along) < 0);
}

TEST_CASE("Between parallel edges the line is drawn at the middle") {
    CHECK(shortest_line(square_at(0, 0), square_at(70, 0)).from == Vec{10, 10});
}

TEST_CASE("A footprint merges touching bases and keeps the holes between the others") {
    const Footprint block(std::array{square_at(0, 0), square_at(20, 0), square_at(0, 20), square_at(20, 20)}, {});
    CHECK(block.parts().size() == 1);

    const Footprint pair(std::array{square_at(0, 0), square_at(100, 0)}, {});
    const Footprint between(std::array{square_at(50, 0)}, {});
    CHECK(shortest_line(pair, between)->length() == Approx(30));
    CHECK_FALSE(shortest_line(pair, between, 29));
    CHECK_FALSE(overlap(pair, between, 0));
    CHECK_FALSE(shortest_line(pair, Footprint()));
}

TEST_CASE("An overlap counts once it is deeper than the tolerance") {
    const Footprint one(std::array{square_at(0, 0)}, {});
    CHECK_FALSE(overlap(one, Footprint(std::array{square_at(18, 0)}, {}), 2));
    CHECK(overlap(one, Footprint(std::array{square_at(17, 0)}, {}), 2)->depth == Approx(3));
}

TEST_CASE("A region is its outline, drawn either way round, and not its bounding box") {
    Region bay{{{0, 0}, {100, 0}, {100, 100}, {70, 100}, {70, 30}, {30, 30}, {30, 100}, {0, 100}}};
    if (GENERATE(false, true)) {
        std::ranges::reverse(bay.points);
    }
    CHECK(bay.contains({15, 60}));
    CHECK(bay.contains({30, 60}));
    CHECK_FALSE(bay.contains({50, 60}));
    CHECK_FALSE(bay.swept_by(square_at(50, 120), {.shift = {0, -80}}));
    CHECK(bay.swept_by(square_at(50, 120), {.shift = {0, -95}}));
}

TEST_CASE("A strip reaches half its width from its centre line") {
    const Region road{{{0, 0}, {100, 0}, {100, 100}}, 20};
    CHECK(road.contains({50, 10}));
    CHECK_FALSE(road.contains({50, 11}));
    CHECK_FALSE(road.contains({60, 50}));
}

TEST_CASE("A base sweeps all the ground between where it starts and ends") {
    const Region patch{{{0, 0}, {5, 0}, {5, 5}, {0, 5}}};
    CHECK(patch.swept_by(square_at(0, 100), {.shift = {0, -300}}));
    CHECK_FALSE(patch.swept_by(square_at(15, 100), {.shift = {0, -300}}));
    SECTION("along the arc of a turn, not its chord") {
        CHECK(patch.swept_by(square_at(-100, 90), {.about = {0, 100}, .degrees = 180}));
        CHECK_FALSE(patch.swept_by(square_at(-100, 90), {.about = {0, 100}, .degrees = -180}));
    }
}

TEST_CASE("The spatial index finds what meets an area, and the nearest item") {
    const std::array items{Bounds::of({0, 0}, {10, 10}), Bounds{}, Bounds::of({100, 0}, {10, 10}),
                           Bounds::of({20, 0}, {10, 10})};
    const SpatialIndex index(items);
    CHECK(index.meeting(Bounds::of({5, 5}, {15, 1})) == std::vector<std::size_t>{0, 3});
    const Bounds from = Bounds::of({60, 0}, {10, 10});
    const auto distance = [&](std::size_t item, double /*best*/) {
        return shortest_line(Box::of(from), Box::of(items.at(item))).length();
    };
    CHECK(index.least(from, distance) == Approx(30));
    CHECK(SpatialIndex().least(from, distance) == unbounded);
}

TEST_CASE("An item of the spatial index can be moved, and a copy of the index does not follow") {
    const Bounds home = Bounds::of({0, 0}, {10, 10});
    const Bounds away = Bounds::of({500, 0}, {10, 10});
    SpatialIndex index(std::array{home, Bounds{}});
    const SpatialIndex copy = index;
    index.move(0, away);
    index.move(1, home);
    CHECK(index.meeting(away) == std::vector<std::size_t>{0});
    CHECK(index.meeting(home) == std::vector<std::size_t>{1});
    CHECK(copy.meeting(home) == std::vector<std::size_t>{0});
    CHECK(copy.meeting(away).empty());
}
