#include "sandtable/documents/battle_report.hpp"
#include "sandtable/documents/booklet.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/render/export.hpp"
#include "support/armies.hpp"
#include "support/mentions.hpp"
#include "support/poppler.hpp"

#include "gui/raid/raid.hpp"
#include <QCoreApplication>
#include <QProcess>
#include <QTranslator>
#include <QXmlStreamReader>

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// Translates every text of the documents by putting it in guillemets.
class GuillemetTranslator final : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    [[nodiscard]] QString translate(const char* context, const char* text, const char* /*comment*/,
                                    int /*count*/) const override {
        return context == std::string_view("Documents") ? QString("«%1»").arg(text) : QString();
    }
};

/// The rectangle round what is drawn between two heights on a page, in millimetres.
QRectF ink_between(const QImage& page, int top, int bottom, int darker_than) {
    QRect ink;
    for (int y = top * 10; y < bottom * 10; ++y) {
        const uchar* row = page.constScanLine(y);
        for (int x = 0; x < page.width(); ++x) {
            if (row[x] < darker_than) {
                ink |= QRect(x, y, 1, 1);
            }
        }
    }
    return {QPointF(ink.topLeft()) / 10, QSizeF(ink.size()) / 10};
}

} // namespace

TEST_CASE("Trays and the check ruler measure true in the PDF, within 0.2 mm in 100") {
    const auto paper = GENERATE(QPageSize::A4, QPageSize::Letter);
    Scene scene = Scene::fantasy_warlord().unit("a", "count: 4, files: 2, base: [47, 47]");
    const auto booklet = documents::movement_trays(scene.game(), {QPageSize(paper)});
    const QImage page = QImage::fromData(poppler(booklet, "pdftoppm", {"-r", "254", "-gray", "FILE"}))
                            .convertToFormat(QImage::Format_Grayscale8);
    CHECK(page.width() / 10.0 == Approx(paper == QPageSize::A4 ? 210 : 215.9).margin(0.2));

    // 94 mm of bases and a rim of 3 mm, measured between the middles of a line 0.2 mm thick.
    const QRectF across = ink_between(page, 50, 51, 128);
    CHECK(across.width() - 0.2 == Approx(100).margin(0.2));
    const QImage turned = page.copy(0, 170, page.width(), 1500).transformed(QTransform().rotate(90));
    CHECK(ink_between(turned, 90, 91, 128).width() - 0.2 == Approx(100).margin(0.2));

    const uchar* bar = page.constScanLine(page.height() - 180);
    const auto black = [](uchar grey) { return grey < 128; };
    const uchar* start = std::find_if(bar, bar + page.width(), black);
    CHECK(static_cast<double>(std::find_if_not(start, bar + page.width(), black) - start) / 10 ==
          Approx(100).margin(0.2));
}

TEST_CASE("A tray wider than the page is printed in parts") {
    Scene scene = Scene::fantasy_warlord().unit("a", "count: 20, files: 20");
    CHECK_THAT(words_in(documents::movement_trays(scene.game(), {})),
               mentions("Part 1 of 3") && mentions("Part 3 of 3"));
}

TEST_CASE("A tray is divided between its bases") {
    Scene scene = Scene::fantasy_warlord().unit("a", "count: 7, files: 7, base: [47, 47]");
    const QImage page = QImage::fromData(poppler(documents::movement_trays(scene.game(), {}), "pdftoppm",
                                                 {"-r", "254", "-gray", "FILE"}))
                            .convertToFormat(QImage::Format_Grayscale8);
    // The rim and three or four whole bases, not half of 335 mm.
    CHECK(std::remainder(ink_between(page, 50, 51, 200).width() - 3, 47) == Approx(0).margin(0.5));
}

TEST_CASE("The set-up sheet places terrain too") {
    Game game = Scene::fantasy_warlord().unit("a").terrain("swamp", {100, 200}, {300, 150}).game();
    game.battle.terrain.edit().push_back({"r", "road", "Pilgrims' Way", {{{0, 700}, {800, 650}, {1700, 1200}}, 60}});
    CHECK_THAT(words_in(documents::set_up_sheet(game, {})),
               mentions("A Swamp 30 cm by 15 cm 25 cm from left, 27.5 cm from top") &&
                   mentions("B Pilgrims' Way (road) 185.6 cm by 6 cm") &&
                   mentions("80 cm from left, 55 cm from bottom") && mentions("10 cm from right, 0 cm from bottom"));
}

TEST_CASE("The set-up sheet gives each front corner from its nearest edges, and can keep a side secret") {
    Scene scene = Scene::fantasy_warlord().unit("a", "name: '<b>Spears', at: [300, 1000]");
    scene.unit("b", "name: Ambush, side: blue, at: [1500, 200, 180]");
    const std::string both = words_in(documents::set_up_sheet(scene.game(), {}));
    CHECK_THAT(both, mentions("<b>Spears") && mentions("25 cm from left 20 cm from bottom 35 cm from left") &&
                         mentions("25 cm from right 20 cm from top 35 cm from right"));
    CHECK_THAT(words_in(documents::set_up_sheet(scene.game(), {.unit = LengthUnit::Inch})),
               mentions("9 13/16 in from left 7 7/8 in from bottom"));
    CHECK_THAT(words_in(documents::set_up_sheet({scene.game(), {"red"}}, {})),
               mentions("Spears") && !mentions("Ambush"));
}

TEST_CASE("The report has a map and a log for each turn, and names stay text") {
    Scene scene = Scene::fantasy_warlord().with("name: '<script>'").unit("a", "name: '<script>%2'");
    scene.play("{do: start}, {do: move, ids: [a], dx: 0, dy: -100}, {do: end-turn}");
    const QByteArray report = documents::battle_report(scene.game(), LengthUnit::Centimetre);
    CHECK(report.count("<svg ") == 3);
    CHECK_THAT(report.toStdString(), !mentions("<script>") && mentions("&lt;script&gt;%2 move"));
}

TEST_CASE("A report and a PDF tell how far they are, and can be cancelled") {
    Scene scene = Scene::fantasy_warlord().unit("a", "name: Spears");
    scene.play("{do: start}");
    std::vector<double> shares;
    const Progress stop_half_way = [&](double share) {
        shares.push_back(share);
        if (share >= 0.5) {
            throw Cancelled();
        }
    };
    SECTION("by turns") {
        CHECK_THROWS_AS(documents::battle_report(scene.game(), LengthUnit::Centimetre, stop_half_way), Cancelled);
    }
    SECTION("by pages") {
        scene = Scene::fantasy_warlord().unit("a").terrain("swamp", {100, 200}, {300, 150});
        CHECK_THROWS_AS(documents::as_pdf(documents::set_up_sheet(scene.game(), {}), stop_half_way), Cancelled);
    }
    CHECK(shares == std::vector{0.0, 0.5});
}

TEST_CASE("A report draws the ground once, and twenty turns in which every unit moves stay under 3 MB") {
    Game game = io::load_battle(":/examples/2-amberford.battle.json");
    game.battle.scenario.turns = 21;
    Actions actions{{act::Start{false}}};
    for (int turn = 0; turn < 20; ++turn) {
        actions.push_back({act::Move{game.battle.piece_ids(), {1, 0}}});
        actions.push_back({act::EndTurn{}});
    }
    game.battle = std::get<Applied>(rules::apply_all(*game.ruleset, game.battle, forced(actions))).battle;
    const QByteArray report = documents::battle_report(game, LengthUnit::Centimetre);
    // The table's edge is drawn with the zones of the deployment, and then without.
    CHECK(report.count("#7b6846") == 2);
    CHECK(report.size() < 3'000'000);
}

TEST_CASE("The report and the sheet give the stats and states that a ruleset declares") {
    const Game game = raid();
    CHECK_THAT(documents::battle_report(game, LengthUnit::Centimetre).toStdString(),
               mentions("<p>supply 3</p>") && mentions("<td>foot, nerve 4</td>") && mentions("hits 1") &&
                   mentions("<td>character, voice 2</td>") && mentions("<td>wounded</td>"));
    CHECK_THAT(words_in(documents::set_up_sheet(game, {})), mentions("Riders [H1]") && mentions("Kerr [W]"));
}

TEST_CASE("An SVG map is well formed whatever the names, and has a legend") {
    Game game = Scene::fantasy_warlord().unit("a").terrain("swamp", {0, 0}, {200, 200}).game();
    game.battle.name = game.battle.sides[0].name = game.battle.units[0].edit().name = "<&\1>";
    QXmlStreamReader xml(render::map_as_svg(game, 900, LengthUnit::Centimetre));
    QString text;
    while (!xml.atEnd()) {
        text += xml.readNext() == QXmlStreamReader::Characters ? xml.text().toString() : "";
    }
    CHECK_FALSE(xml.hasError());
    CHECK(render::map_as_svg(game, 900, LengthUnit::Centimetre).contains(", sans-serif"));
    CHECK_THAT(text.toStdString(), mentions("<&>") && mentions("Infantry") && mentions("Swamp"));
}

TEST_CASE("The documents' sentences are translated whole") {
    GuillemetTranslator translator;
    QCoreApplication::installTranslator(&translator);
    const Game game = Scene::fantasy_warlord().unit("a", "count: 20, files: 20, at: [300, 1000]").game();
    CHECK_THAT(words_in(documents::set_up_sheet(game, {})), mentions("«Page 1 of 1»") && mentions("«10 cm from left»"));
    CHECK_THAT(words_in(documents::movement_trays(game, {})), mentions("«[Part 1 of 3]"));
    CHECK_THAT(documents::battle_report(game, LengthUnit::Centimetre).toStdString(),
               mentions("«The armies»") && mentions("«Fantasy Warlord, on a table "));
}

TEST_CASE("The roster has what is needed to play, and the reference sheet what the ruleset says") {
    const Game game = Scene::fantasy_warlord()
                          .character("maud", "name: '<i>Maud', at: [900, 660]")
                          .unit("a", "name: Spears, brigade: maud, weapons: [spear], class: B, move: 160, losses: 2")
                          .game();
    const std::string roster = words_in(documents::army_roster(game, {}));
    for (const char* words : {"<i>Maud", "The brigade of <i>Maud", "Human infantry, with spear", "10 figures in line",
                              "Move 16 cm", "Class: B", "384"}) {
        CHECK_THAT(roster, mentions(words));
    }
    const std::string reference =
        words_in(documents::quick_reference(empty_game("rank-and-file"), {.unit = LengthUnit::Inch}));
    for (const char* words : {"Cavalry 8 in", "crossbow 24 in", "within 12 in of the general"}) {
        CHECK_THAT(reference, mentions(words));
    }
}

TEST_CASE("The quick reference gives a value by its cases or in words, and explains the terms that it uses") {
    const auto reference = [](const std::string& id) {
        return words_in(documents::quick_reference(empty_game(id), {.unit = LengthUnit::Inch}));
    };
    for (const std::string& id : io::ruleset_ids()) {
        CAPTURE(id);
        CHECK_THAT(reference(id), !mentions("varies") && !mentions("&&") && !mentions("('"));
        CHECK_THAT(reference(id), !mentions("has impetus") && !mentions("only if not playing by the sequence"));
    }
    CHECK_THAT(reference("fantasy-warlord"), mentions("+20 if mounted troops, otherwise +10"));
    CHECK_THAT(reference("rank-and-file"), mentions("Blows infantry: 1; cavalry: 2"));
}

TEST_CASE("The quick reference shows stages, decks and choices") {
    const auto reference = [](const char* file) {
        const Game game{io::load_ruleset(source_path(QString("tests/data/designer/") + file))};
        return words_in(documents::quick_reference(game, {.unit = LengthUnit::Inch}));
    };
    CHECK_THAT(reference("dice.json"), mentions("1. To hit 1d6, each needing 4") &&
                                           mentions("3. To save, by the target") && mentions("the die is 1") &&
                                           mentions("Keep the best 1") &&
                                           mentions("d[2,3,3,4,4,5] if not quality raw; otherwise 1d6"));
    CHECK_THAT(reference("fights.json"), mentions("Opposed both throw"));
    CHECK_THAT(reference("cards.json"), mentions("for each unit: 1") && mentions("Joker 1 the turn ends"));
    CHECK_THAT(reference("choices.json"),
               mentions("Choice: After the victory") && mentions("if not in square") && mentions("2 in ahead"));
}

TEST_CASE("A game can be played from its quick reference") {
    const Scratch folder;
    const Game game{io::load_ruleset(folder.write("raid.json", R"json({"version": 2, "name": "Raid", "unit": "in",
      "types": {"riders": {"base": {"width": 25, "depth": 50}}, "kine": {"base": {"width": 25, "depth": 40}}},
      "formations": {"band": {"shape": "grid"}},
      "terrain": {"moss": {"may_halt": "!type('kine')"}, "track": {"width": "3 in"}},
      "states": {"fright": {"type": "counter", "counter": "F"}, "tally": {"type": "counter", "working": true},
                 "spent": {"type": "flag", "quiet": true}},
      "movement": {"allowance": "4 in + (kept_to('track') ? 2 in : 0 in)", "pace": {"sideways": 0.5, "backward": 0},
                   "paths": {"through_friends": "type('riders')"}},
      "compulsory_moves": {"recoil": {"blocked": "crushed"}},
      "events": {"crushed": {"name": "are crushed", "effects": [{"lose": 2}]}},
      "decks": {"fortune": {"cards": {"calm": {}}}},
      "tests": {"shot": {"target": "enemy", "dice": "1d6",
        "allow": {"range": {"that": "!spent && target.distance <= 14 in", "else": "Too far."}},
        "modifiers": {"fear": {"value": -1, "when": "fright > 2"},
                      "close": {"name": "within four inches", "value": 1, "when": "target.distance <= 4 in"}},
        "effects": [{"add": "tally"}, {"set": "spent"}],
        "results": {"miss": {"at_most": 3, "effects": [{"lose": 1}, {"move": "recoil", "distance": "2 in"}]}, "hit": {}}}},
      "choices": {"deed": {"options": {"shoot": {"test": "shot"}}}},
      "phases": {"omens": {"effects": [{"draw": "fortune"}], "owes": {"shot": "fright > 0"}, "asks": ["deed"]}},
      "victory": {"ends": "turn >= 8", "score": "2 * objectives_held"}})json"))};
    const std::string sheet = words_in(documents::quick_reference(game, {.unit = LengthUnit::Inch}));
    for (const char* words :
         {"draw from “fortune”", "Test “shot”: each unit, if fright is over 0", "after a turn, if turn is at least 8",
          "2 × objectives held", "2 in if kept to track", "Sideways share of the usual pace: 0.5", "Backward no",
          "Through friends only if riders", "halt only if not kine",
          "Only if the distance to the target is at most 14 in", "Fear -1, if fright is over 2",
          "Within four inches +1 ▶", "Miss: at most 3 lose 1; recoil, 2 in back", "if blocked, they are crushed",
          "They are crushed lose 2"}) {
        CHECK_THAT(sheet, mentions(words));
    }
    CHECK_THAT(sheet, !mentions("always") && !mentions("tally") && !mentions("spent"));
}

TEST_CASE("Saving ink leaves the map almost white") {
    const Game game = Scene::fantasy_warlord().unit("a").terrain("wood", {200, 200}, {400, 300}).game();
    const auto ink_of = [&](bool save_ink) {
        const QImage page = QImage::fromData(poppler(documents::set_up_sheet(game, {.save_ink = save_ink}), "pdftoppm",
                                                     {"-gray", "-r", "30", "-l", "1", "FILE"}));
        return 255 - qGray(page.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
    };
    CHECK(4 * ink_of(true) < ink_of(false));
}

TEST_CASE("Trays are turned and fitted into gaps, and have a cell for a character") {
    Scene scene = Scene::fantasy_warlord();
    scene.with("characters_take_room: true").character("maud", "at: null, leads: u0");
    for (int i = 0; i < 6; ++i) {
        scene.unit("u" + std::to_string(i), "at: null");
    }
    const documents::Booklet trays = documents::movement_trays(scene.game(), {});
    CHECK(trays.pages.size() == 1);
    CHECK_THAT(words_in(trays), mentions("u0, 100 × 60 mm"));
}

TEST_CASE("The paper is the locale's unless it is given") {
    const Scratch folder;
    folder.write("b.json", Scene::fantasy_warlord().unit("a").text());
    const auto is_letter = [&](const QStringList& options, const QStringList& locale) {
        REQUIRE(folder.cli(QStringList{"trays", "b.json", "-o", "a.pdf"} + options, locale).status == 0);
        return folder.read("a.pdf").find("/MediaBox [0 0 612") != std::string::npos;
    };
    CHECK(is_letter({}, {"LC_ALL=en_US.UTF-8"}));
    CHECK(is_letter({}, {"LC_ALL=fr_CA.UTF-8"}));
    CHECK_FALSE(is_letter({}, {"LC_ALL=en_GB.UTF-8"}));
    CHECK_FALSE(is_letter({}, {"LC_ALL=", "LANG=en_US.UTF-8", "LC_PAPER=de_DE.UTF-8"}));
    CHECK_FALSE(is_letter({"--paper", "A4"}, {"LC_ALL=en_US.UTF-8"}));
}

TEST_CASE("No ink comes within 13 mm of the foot of a sheet") {
    const Game game = Scene::fantasy_warlord().unit("a").game();
    const auto make = GENERATE(&documents::movement_trays, &documents::set_up_sheet);
    const QImage page = QImage::fromData(poppler(make(game, {QPageSize(QPageSize::Letter)}), "pdftoppm",
                                                 {"-r", "254", "-gray", "-l", "1", "FILE"}))
                            .convertToFormat(QImage::Format_Grayscale8);
    const QRectF ink = ink_between(page, 0, page.height() / 10, 240);
    CHECK(page.height() / 10.0 - ink.bottom() >= 13);
    if (page.width() > page.height()) {
        CHECK(std::min(ink.left(), page.width() / 10.0 - ink.right()) >= 13);
    }
}
