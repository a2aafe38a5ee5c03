#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/rules/markers.hpp"
#include "sandtable/vision/picture.hpp"
#include "support/armies.hpp"
#include "support/mentions.hpp"
#include "support/poppler.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

Portrait plain_portrait(Qt::GlobalColor colour) {
    QImage image(1600, 1200, QImage::Format_ARGB32);
    image.fill(colour);
    return vision::portrait_from(image);
}

Scene two_plans() {
    Scene scene = Scene::fantasy_warlord()
                      .character("maud", "name: Maud, at: [900, 660]")
                      .unit("a", "name: Spears, brigade: maud");
    scene.unit("b", "name: Spears, brigade: maud, at: [1010, 600]")
        .unit("o", "name: Orcs, race: orc, side: blue, at: [900, 200, 180]");
    scene.unit("g", "name: Skyclaw, type: monster, kind: griffon, race: null, count: 1, at: [300, 1000]");
    scene.play({act::Draw{"red", {{"red", {900, 600}, Vec{900, 300}, "Storm the ford"}}}})
        .play({act::UsePlan{"red", "Hammer"}});
    scene.play("{do: move, ids: [g], dx: 100, dy: 0}")
        .play({act::Draw{"red", {}}})
        .play({act::UsePlan{"red", "Anvil"}});
    return scene;
}

} // namespace

TEST_CASE("A side's club pack has a named map and the measures of each plan, the roster, the cards and the reference") {
    const documents::Booklet pack = documents::club_pack({two_plans().game(), {"red"}}, {});
    const auto page = [&](int number) {
        const QString at = QString::number(number);
        return QString::fromUtf8(poppler(pack, "pdftotext", {"-raw", "-f", at, "-l", at, "FILE", "-"}))
            .simplified()
            .toStdString();
    };
    CHECK_THAT(page(1),
               mentions("Hammer") && mentions("Storm the ford") && mentions("Orcs") && mentions("29 cm from left"));
    CHECK_THAT(page(2),
               mentions("Anvil") && !mentions("Storm the ford") && mentions("39 cm from left") && mentions("Spears 2"));
    CHECK_THAT(page(3), mentions("Roster") && mentions("The brigade of Maud") && mentions("Griffon (monster)") &&
                            !mentions("monsters") && !mentions("Orcs"));
    CHECK_THAT(page(4), mentions("Unit cards") && mentions("Rank bonus"));
    CHECK_THAT(page(5), mentions("Quick reference"));
    CHECK_THAT(words_in(pack), !mentions("Movement trays") && !mentions("Table card"));
}

TEST_CASE("An army of fourteen units is laid out from one page, and its roster says each thing once") {
    const Game amberford = io::load_battle(":/examples/2-amberford.battle.json");
    const documents::Booklet pack = documents::club_pack({amberford, {amberford.battle.sides[0].id}}, {});
    CHECK_THAT(poppler(pack, "pdftotext", {"-l", "1", "FILE", "-"}).toStdString(),
               mentions("Squires") && mentions("General"));
    CHECK_THAT(poppler(pack, "pdftotext", {"-f", "2", "-l", "2", "FILE", "-"}).toStdString(), mentions("The table"));
    CHECK_THAT(words_in(pack),
               mentions("Animal Control (hound)") && mentions("Missile range 60 cm") && !mentions("· Range 60 cm"));
}

TEST_CASE("A pack for everyone has no side's plans, and any pack may have trays and markers") {
    Scene scene = two_plans();
    scene.play({rules::missing_markers(scene.battle(), {})});
    CHECK_THAT(words_in(documents::club_pack(scene.game(), {.markers = true, .trays = true})),
               !mentions("Hammer") && !mentions("Storm the ford") && mentions("Movement trays") &&
                   mentions("Table card"));
}

TEST_CASE("A piece's photograph is saved once, printed, and kept with its army even if the unit falls") {
    Scene scene = two_plans().play("{do: start}, {do: end-turn}");
    Unit spears = scene.state("a");
    spears.portrait = plain_portrait(Qt::darkGreen);
    scene.play({act::Put{.units = {spears}}}).play("{do: end-turn}, {do: end-turn}");
    const std::string text = io::battle_text(scene.game());
    CHECK(QByteArray::fromStdString(text).count("data:image/jpeg") == 1);
    CHECK(io::parse_battle(text, "a").battle == scene.battle());
    CHECK(poppler(documents::club_pack({scene.game(), {"red"}}, {}), "pdfimages", {"-list", "FILE"}).count(" 720 ") ==
          2);

    const Scratch folder;
    scene.play("{do: lose, id: a, count: 10}");
    io::save_army(io::army_of(scene.game(), "red"), *scene.game().ruleset, folder.path("a.army.json"));
    const io::Army army = io::parse_army(folder.read("a.army.json"), "a", *scene.game().ruleset);
    CHECK(army.unit("a")->portrait == spears.portrait);
    const io::Roster edited = io::read_rows(
        io::rows_of(io::roster_of(army, io::Strength::Mustered), *scene.game().ruleset), *scene.game().ruleset);
    CHECK(edited.pieces.units.at(0)->portrait == spears.portrait);
}

TEST_CASE("A damaged photograph is refused by its place, and another value under that key is kept") {
    const auto battle = [](const std::string& photo) {
        return Scene::rank_and_file().unit("a", "photo: '" + photo + "'").text();
    };
    CHECK_THROWS_WITH(io::parse_battle(battle("data:image/jpeg;base64,AAAA"), "a"),
                      mentions("units[0].photo") && mentions("damaged"));
    CHECK_THAT(io::battle_text(io::parse_battle(battle("spears.jpg"), "a")), mentions("spears.jpg"));
}
