// Tables that are not flat, or not of the size that was entered.
#include "sandtable/io/battle_file.hpp"
#include "sandtable/planning/table_size.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"
#include "vision/observing.hpp"

namespace sandtable::studio {

using support::mentions;

namespace {

void ruck(Flats& flats, double height) {
    for (Flat& flat : flats) {
        flat.height += height * std::sin(flat.place.centre.x / 170 + flat.place.centre.y / 110);
    }
}

double widest_error(const Observation& observation) {
    REQUIRE_FALSE(observation.seen.empty());
    const SeenPiece& piece = *std::ranges::max_element(observation.seen, {}, &SeenPiece::error);
    return piece.error + piece.size_error;
}

} // namespace

TEST_CASE("Corner cards that lie high or low are not taken for nudged ones, and every piece is found") {
    const Game game = marked_table().game();
    Flats flats = cards_of(game);
    const auto heights = GENERATE(std::array{6, 6, 6, 0}, std::array{-6, 0, 12, 0});
    for (int tag = 0; tag < 4; ++tag) {
        with_tag(flats, tag).height = heights.at(tag);
    }
    const Observation observation = seen_from_both_sides(game, flats);
    CHECK_THAT(anomalies_of(observation), !mentions("card-misplaced"));
    CHECK(observation.seen.size() == 8);
    CHECK(worst_miss(observation, marked_table()) < 1.5);
}

TEST_CASE("On a rucked cloth every piece is found within its error") {
    const Game game = marked_table().game();
    Flats flats = cards_of(game);
    ruck(flats, 7);
    SECTION("and a piece that only one photograph shows has a wider one") {
        Flats from_north = flats;
        std::erase_if(from_north, [&](const Flat& flat) { return flat.tag == tag_of(game, "b"); });
        const Observation observation = observed(game, {photograph(flats, south), photograph(from_north, north)});
        CHECK_THAT(anomalies_of(observation), mentions("Smooth the cloth"));
        CHECK(observation.anomalies.size() == 1);
        REQUIRE(observation.seen.size() == 8);
        CHECK(worst_miss(observation, marked_table()) < 6);
        CHECK(std::ranges::max(observation.seen, {}, &SeenPiece::error).id == "b");
        CHECK(widest_error(observation) < 12);
    }
    SECTION("and a nudged corner card is still named") {
        Box& place = with_tag(flats, 1).place;
        place = place.moved({{-12, 9}});
        const Observation observation = seen_from_both_sides(game, flats);
        CHECK_THAT(anomalies_of(observation), mentions("Table card 1 lies"));
        CHECK(observation.seen.size() == 8);
        CHECK(worst_miss(observation, marked_table()) < 4);
    }
}

TEST_CASE("One photograph cannot show that the cloth is flat, so its errors allow for a cloth that is not") {
    const Game game = marked_table().game();
    Flats flats = cards_of(game);
    ruck(flats, 3);
    const Observation observation = observed(game, {photograph(flats, south)});
    CHECK(observation.seen.size() == 8);
    CHECK(worst_miss(observation, marked_table()) < 6);
}

TEST_CASE("A size of the table that the cards contradict is queried, and the errors hold meanwhile") {
    const Size entered = GENERATE(Size{1828.8, 1219.2}, Size{1800, 1220}, Size{2400, 1200});
    CAPTURE(entered.width, entered.depth);
    const Observation observation = seen_from_both_sides(entered_as(entered), cards_of(marked_table().game()));
    CHECK_THAT(anomalies_of(observation), mentions("scale: The cards make the table about") && !mentions("misplaced"));
    REQUIRE(observation.table_by_cards);
    CHECK(observation.table_by_cards->width == Approx(1800).margin(6));
    CHECK(observation.table_by_cards->depth == Approx(1200).margin(6));
    CHECK(observation.seen.size() == 8);
    CHECK(worst_miss(observation, marked_table()) < 35);
}

TEST_CASE("Cards that are a little out of scale raise no question, and misprinted ones raise it once") {
    support::Scene scene = marked_table();
    const double scale = GENERATE(0.992, 0.96);
    Flats flats = cards_of(scene.game());
    for (Flat& flat : flats) {
        // Each stays flush in its corner, or against its piece.
        const double less = flat.place.half_width * (1 - scale);
        const Vec outward{flat.place.centre.x < 900 ? -1.0 : 1.0, flat.place.centre.y < 600 ? -1.0 : 1.0};
        flat.place = flat.place.grown(-less).moved({(flat.tag < 4 ? outward : -flat.place.back()) * less});
    }
    Observation observation = seen_from_both_sides(scene.game(), flats);
    REQUIRE(observation.table_by_cards.has_value() == (scale < 0.99));
    if (observation.table_by_cards) {
        for (const Action& action :
             planning::table_as_measured(scene.battle(), {1800, 1200}, *observation.table_by_cards)) {
            scene.play(action);
        }
        observation = seen_from_both_sides(scene.game(), flats);
    }
    CHECK(anomalies_of(observation).empty());
    CHECK(worst_miss(observation, marked_table()) < 1);
    CHECK(widest_error(observation) < 4);
}

TEST_CASE("observe says how to settle the table's size, and --table settles it") {
    const support::Scratch folder;
    io::save_battle(entered_as({1828.8, 1219.2}), folder.path("a.battle.json"));
    const Flats flats = cards_of(table_after_moves().game());
    REQUIRE(photograph(flats, south).save(folder.path("south.jpg"), nullptr, 90));
    REQUIRE(photograph(flats, north).save(folder.path("north.jpg"), nullptr, 90));
    const QStringList call{"observe", "a.battle.json", "south.jpg", "north.jpg", "-o", "b.battle.json"};

    const support::CliRun asked = folder.cli(call);
    CHECK(asked.status == 0);
    CHECK_THAT(asked.out, mentions("the table is not 182.88 cm by 121.92 cm"));
    CHECK_THAT(asked.err, mentions("--table"));
    CHECK(io::load_battle(folder.path("b.battle.json")).battle.unit("b")->trail.error > 19);

    CHECK(folder.cli(call + QStringList{"--table", "180cm"}).status == 2);
    const support::CliRun settled = folder.cli(call + QStringList{"--table", "180 cm x 120 cm"});
    CHECK(settled.err.empty());
    const Battle after = io::load_battle(folder.path("b.battle.json")).battle;
    CHECK(after.table == Size{1800, 1200});
    CHECK(after.unit("b")->at->position.y == Approx(770).margin(1));
    CHECK(after.unit("b")->trail.error < 4);
}

TEST_CASE("The same photograph twice is no second point of view") {
    const Game game = marked_table().game();
    const QImage once = photograph(cards_of(game), south);
    CHECK(widest_error(observed(game, {once, once.copy()})) == widest_error(observed(game, {once})));
}

} // namespace sandtable::studio
