#include "sandtable/vision/observe.hpp"

#include "sandtable/documents/booklet.hpp"
#include "sandtable/io/battle_file.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"
#include "vision/observing.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace sandtable::studio {

using support::mentions;

namespace {

/// The cards of a booklet, cut out of its PDF at 10 pixels to the millimetre.
std::map<int, QImage> printed_cards(const documents::Booklet& booklet) {
    const support::Scratch folder;
    const QString pdf = folder.write("markers.pdf", documents::as_pdf(booklet).toStdString());
    INFO("This test needs poppler-utils.");
    REQUIRE(QProcess::execute("pdftoppm", {"-r", "254", "-gray", pdf, folder.path("page")}) == 0);
    std::map<int, QImage> cards;
    for (const QString& file : folder.files().filter(".pgm")) {
        const QImage page = QImage(folder.path(file)).convertToFormat(QImage::Format_Grayscale8);
        for (const vision::Sighting& each : vision::detect_tags(page, 2)) {
            const Bounds card =
                Bounds{each.corners[0], each.corners[2]}.grown((each.corners[2] - each.corners[0]).x / 8);
            cards[each.tag] = page.copy(QRectF(card.low.x, card.low.y, card.size().width, card.size().depth).toRect());
        }
    }
    return cards;
}

} // namespace

TEST_CASE("Markers that are printed, cut out and photographed at an angle give every piece's place") {
    const Game game = marked_table().game();
    const std::map<int, QImage> printed = printed_cards(documents::marker_cards(game, {}));
    CHECK(printed.size() == game.battle.markers->size() + 1);
    CHECK(printed.at(reference_card.tag).width() == Approx(800).margin(2));
    Flats flats = cards_of(table_after_moves().game());
    for (Flat& flat : flats) {
        flat.face = printed.at(flat.tag);
        CHECK(flat.face.width() == Approx(20 * flat.place.half_width).margin(2));
    }
    const Observation observation = seen_from_both_sides(game, flats);
    CHECK(anomalies_of(observation).empty());
    CHECK(observation.seen.size() == 8);
    CHECK(worst_miss(observation, table_after_moves()) < 1);
}

TEST_CASE("Trays and paper stands carry their markers only when asked") {
    const Game game = marked_table().game();
    const auto make = GENERATE(&documents::movement_trays, &documents::paper_stands);
    CHECK(printed_cards(make({game, {"red"}}, {})).empty());
    CHECK(printed_cards(make({game, {"red"}}, {.markers = true})).size() == 4);
}

TEST_CASE("A closer photograph with no corner joins in through the markers that it shares") {
    const Game game = marked_table().game();
    const Flats flats = cards_of(table_after_moves().game());
    Flats hidden = flats;
    std::erase_if(hidden, [&](const Flat& flat) { return flat.tag == tag_of(game, "b"); });
    const QImage far = photograph(hidden, north);

    const Observation alone = observed(game, {far});
    REQUIRE(alone.unseen.size() == 1);
    CHECK(alone.unseen[0].advice.text(LengthUnit::Centimetre) ==
          "Take a photograph from the bottom edge, 90 cm from the left edge.");

    const Observation both = observed(game, {photograph(flats, {{950, 1100}, 650, {930, 760}}), far});
    CHECK(both.seen.size() == 8);
    CHECK(worst_miss(both, table_after_moves()) < 1.5);
}

TEST_CASE("Tags that are too small for the detector are found at a second look") {
    support::Scene scene = marked_table();
    const Game game = scene.play(Action{rules::missing_markers(scene.battle(), {}, 16)}).game();
    Shot dim = south;
    dim.light = 0.45;
    const vision::Photo photo = vision::scan_photo(photograph(cards_of(game), dim), "dim");
    const Observation observation = vision::observe(game, std::array{photo});
    const auto at_first =
        std::ranges::count_if(photo.sightings, [](const vision::Sighting& each) { return each.tag >= 20; });
    CHECK(std::ssize(observation.seen) > at_first);
    CHECK(worst_miss(observation, scene) < 3);
}

TEST_CASE("What is wrong on the table is named, and not believed") {
    const Game game = marked_table().game();
    Flats flats = cards_of(game);
    Flat& bows = with_tag(flats, tag_of(game, "b"));
    const auto expect = [&](const Observation& observation, const std::string& words, std::size_t seen) {
        CHECK_THAT(anomalies_of(observation), mentions(words));
        CHECK(observation.anomalies.size() == 1);
        CHECK(observation.seen.size() == seen);
        CHECK(worst_miss(observation, marked_table()) < 1.5);
    };
    SECTION("a tag twice") {
        flats.push_back(card(bows.tag, 20, {{700, 1000}, 0}));
        expect(seen_from_both_sides(game, flats), "photo 1 shows the card of Bows more than once", 7);
    }
    SECTION("a tag from another battle") {
        flats.push_back(card(15, 40, {{700, 1000}, 0}));
        expect(seen_from_both_sides(game, flats), "marker 15, which is not in this battle", 8);
    }
    SECTION("a nudged corner card") {
        Box& place = with_tag(flats, 2).place;
        place = place.moved({{-8, -6}});
        expect(seen_from_both_sides(game, flats), "Table card 2 lies 1 cm from its place", 8);
    }
    SECTION("a corner card upside down") {
        Box& place = with_tag(flats, 3).place;
        place = place.moved({{}, place.centre, 180});
        expect(seen_from_both_sides(game, flats), "Table card 3 is turned by 180 degrees", 8);
    }
    SECTION("a card of the wrong size") {
        bows.place = bows.place.grown(5);
        expect(seen_from_both_sides(game, flats), "The size of the card of Bows is about 2.8 cm", 7);
    }
    SECTION("a whole side's cards of another size") {
        const Game resized = marked_table().play(Action{rules::missing_markers(game.battle, {"red"}, 16)}).game();
        const Observation observation = seen_from_both_sides(resized, flats);
        CHECK(observation.seen.size() == 4);
        CHECK_THAT(anomalies_of(observation), mentions("The size of the card of Bows") && !mentions("able card"));
    }
    SECTION("a mirrored picture") {
        expect(observed(game, {photograph(flats, south).mirrored(true, false), photograph(flats, north),
                               photograph(flats, south)}),
               "photo 1 shows its markers mirrored", 8);
    }
    SECTION("a piece that moved between photographs") {
        const QImage first = photograph(flats, south);
        bows.place = bows.place.moved({{0, -40}});
        expect(observed(game, {first, photograph(flats, north)}), "put the card of Bows in places 4 cm apart", 7);
    }
    SECTION("two corner cards swapped") {
        std::swap(with_tag(flats, 0).place, with_tag(flats, GENERATE(1, 2)).place);
        const Observation observation = seen_from_both_sides(game, flats);
        CHECK_THAT(anomalies_of(observation), mentions("Table card 0 lies in the corner of card"));
        CHECK(observation.seen.size() == 8);
        CHECK(worst_miss(observation, marked_table()) < 3);
    }
    SECTION("the corner cards laid from the other side") {
        for (const int tag : {0, 1, 2, 3}) {
            Box& place = with_tag(flats, tag).place;
            place = place.moved({{}, {900, 600}, 180});
        }
        const Observation observation = seen_from_both_sides(game, flats);
        CHECK_THAT(anomalies_of(observation), mentions("as if the bottom edge were the top"));
        CHECK_FALSE(observation.picture);
    }
}

TEST_CASE("A close-up is at true scale, and finds the unit by its card") {
    const Game game = marked_table().game();
    Flats flats = cards_of(game);
    const Shot close{{890, 1050}, 450, {880, 880}};
    CHECK_FALSE(vision::close_up_of(game, vision::scan_photo(photograph(flats, close), "plain")));

    flats.push_back(card(reference_card.tag, reference_card.size, {{780, 850}, 25}));
    const auto close_up = vision::close_up_of(game, vision::scan_photo(photograph(flats, close), "close"));
    REQUIRE(close_up);
    // The reference card is at the origin.
    CHECK(norm(close_up->pieces.at("b").position) == Approx(120).margin(1));
    CHECK(turn_between(close_up->pieces.at("b").facing, 350) == Approx(-3).margin(2));
}

TEST_CASE("markers and observe go from a battle to the real table and back") {
    const support::Scratch folder;
    Game bare = marked_table().game();
    bare.battle.markers = Markers();
    io::save_battle(bare, folder.path("a.battle.json"));
    const Flats flats = cards_of(table_after_moves().game());
    REQUIRE(photograph(flats, south).save(folder.path("south.jpg"), nullptr, 90));
    REQUIRE(photograph(flats, north).save(folder.path("north.webp"), nullptr, 90));
    REQUIRE(photograph({}, north).save(folder.path("empty.png")));

    CHECK(folder.cli({"observe", "a.battle.json", "south.jpg", "-o", "b.battle.json"}).status == 2);
    REQUIRE(folder.cli({"markers", "a.battle.json", "-o", "markers.pdf"}).status == 0);
    const support::CliRun lost = folder.cli({"observe", "a.battle.json", "empty.png", "-o", "b.battle.json"});
    CHECK(lost.status == 2);
    CHECK_THAT(lost.err, mentions("corner markers"));
    CHECK_FALSE(folder.files().contains("b.battle.json"));

    const support::CliRun run =
        folder.cli({"observe", "a.battle.json", "south.jpg", "north.webp", "-o", "b.battle.json", "--json"});
    REQUIRE(run.status == 0);
    const QJsonArray seen = QJsonDocument::fromJson(QByteArray::fromStdString(run.out))["seen"].toArray();
    CHECK(seen.size() == 8);
    CHECK(std::ranges::count_if(seen, [](const QJsonValue& piece) { return piece["moved"].toBool(); }) == 2);
    const Battle after = io::load_battle(folder.path("b.battle.json")).battle;
    CHECK(after.unit("a")->at == bare.battle.unit("a")->at);
    CHECK(after.unit("b")->at->position.y == Approx(770).margin(1));
    CHECK(after.unit("b")->trail.error == Approx(2.5).margin(1));
    CHECK(after.pictures.size() == 1);
}

} // namespace sandtable::studio
