#include "sandtable/documents/battle_report.hpp"
#include "sandtable/documents/booklet.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/markers.hpp"
#include "sandtable/vision/picture.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/secrets.hpp"

#include <QPainter>
#include <QPicture>
#include <QProcess>

using namespace sandtable;
using namespace sandtable::support;

namespace {

void force(Game& game, const Actions& actions, const std::string& note = {}) {
    game.battle = std::get<Applied>(rules::apply_all(*game.ruleset, game.battle, forced(actions, note))).battle;
}

/// Three turns in which the Crown always does the same, and the Hill Clans do the same in the open.
Game played_with_secrets(std::mt19937& random) {
    Game game = crossroads();
    change_secrets(game, random);
    for (auto& unit : game.battle.units) {
        unit.edit().orders.clear();
    }
    force(game, {{act::Start{}}}, std::to_string(random()));
    for (int turn = 1; turn <= 3; ++turn) {
        QImage photograph(30, 20, QImage::Format_RGB32);
        photograph.fill(static_cast<uint>(random()));
        force(game, {{act::Put{.pictures = {vision::turn_photograph(game.battle, photograph, "")}}},
                     {act::Move{{"knights"}, {0, -30}}}});
        for (const auto& unit : std::vector(game.battle.units)) {
            if (unit->hidden) {
                force(game, {{act::Move{{unit->id}, {0, 200}}}, {act::Lose{.id = unit->id, .count = 1}}}, unit->name);
            }
        }
        if (turn < 3) {
            force(game, {{act::EndTurn{}}});
        }
    }
    if (random() % 2 == 0) {
        force(game, {{act::GiveOrder{{"clansmen"}, {"reform"}}}});
    }
    change_secrets(game, random);
    return game;
}

/// Every stroke and word that is painted, even where something else covers it.
QByteArray painting_of(const documents::Booklet& booklet) {
    QByteArray all = booklet.title.toUtf8();
    for (const auto& paint_page : booklet.pages) {
        QPicture page;
        QPainter painter(&page);
        paint_page(painter);
        painter.end();
        all += QByteArrayView(page.data(), page.size());
    }
    return all;
}

/// A digest of each picture and paper.
std::vector<QByteArray> everything_for(const Game& unmarked, const rules::Audience& audience) {
    Game game = unmarked;
    force(game, {{rules::missing_markers(game.battle, audience)}});
    const rules::Handout handout(game, audience);
    const Scratch folder;
    render::export_map(handout, folder.path("a.png"), 600, LengthUnit::Centimetre);
    std::vector<QByteArray> all{io::read_bytes(folder.path("a.png")),
                                render::map_as_svg(handout, 600, LengthUnit::Centimetre),
                                documents::battle_report(handout, LengthUnit::Centimetre)};
    for (const auto make :
         {documents::club_pack, documents::unit_cards, documents::set_up_sheet, documents::army_roster,
          documents::movement_trays, documents::paper_stands, documents::marker_cards}) {
        all.push_back(painting_of(make(handout, {.markers = true})));
    }
    for (QByteArray& bytes : all) {
        bytes = io::FileVersion({}, bytes).digest.toHex();
    }
    return all;
}

std::string words_of(const Scratch& folder, const QString& name) {
    if (!name.endsWith(".pdf")) {
        return folder.read(name);
    }
    QProcess process;
    process.start("pdftotext", {"-raw", folder.path(name), "-"});
    REQUIRE(process.waitForFinished());
    return process.readAllStandardOutput().toStdString();
}

Scene with_an_ambush() {
    return Scene::fantasy_warlord()
        .with("notes: Reinforcements")
        .unit("a", "name: Spears")
        .unit("b", "name: Ambush, side: blue, hidden: true, at: [900, 200, 180]");
}

} // namespace

TEST_CASE("However one side's secrets change, no picture or paper for the other side or for everyone does") {
    const rules::Audience audience{GENERATE("", "crown")};
    std::mt19937 random(1857);
    const Game first = played_with_secrets(random);
    const std::vector<QByteArray> expected = everything_for(first, audience);
    CHECK_THAT(documents::battle_report({first, audience}, LengthUnit::Centimetre).toStdString(),
               mentions("Hearthguard") && mentions("Knights move"));
    for (int round = 0; round < 8; ++round) {
        const std::vector<QByteArray> made = everything_for(played_with_secrets(random), audience);
        for (std::size_t i = 0; i < made.size(); ++i) {
            INFO("round " << round << ", output " << i);
            CHECK(made[i].toStdString() == expected[i].toStdString());
        }
    }
}

TEST_CASE("Every command leaves out what is hidden and says so, unless it is for that side or the umpire") {
    const QString command =
        GENERATE("render a.svg", "report a.html", "sheet a.pdf", "roster a.pdf", "trays a.pdf", "markers a.pdf");
    INFO(command.toStdString());
    const Scratch folder;
    folder.write("b.json", with_an_ambush().text());
    const QString output = command.section(' ', 1);
    const QStringList call{command.section(' ', 0, 0), "b.json", "-o", output};
    CHECK_THAT(folder.cli(call).err, mentions("left out 1 piece") && mentions("--umpire"));
    CHECK_THAT(words_of(folder, output), mentions("Spears") && !mentions("Ambush") && !mentions("Reinforcements"));
    REQUIRE(folder.cli(call + QStringList{"--side", "red"}).status == 0);
    CHECK_THAT(words_of(folder, output), mentions("Spears") && !mentions("Ambush"));
    REQUIRE(folder.cli(call + QStringList{"--side", "blue"}).status == 0);
    CHECK_THAT(words_of(folder, output), mentions("Ambush") && !mentions("Reinforcements"));
    CHECK(folder.cli(call + QStringList{"--umpire"}).err.empty());
    CHECK_THAT(words_of(folder, output), mentions("Spears") && mentions("Ambush"));
}

TEST_CASE("A battle that is over has no secrets") {
    Game game = with_an_ambush().play("{do: start}").game();
    game.battle.victory = Victory{1, "red"};
    CHECK_THAT(documents::battle_report(game, LengthUnit::Centimetre).toStdString(),
               mentions("Ambush") && mentions("Reinforcements"));
}

TEST_CASE("A report has what a unit did once it was revealed, and not where it hid") {
    Scene scene = with_an_ambush().play("{do: start}, {do: move, ids: [b], dy: 70}, {do: end-turn}");
    Unit revealed = scene.state("b");
    revealed.hidden = false;
    scene.play(Action{act::Put{.units = {revealed}}}).play("{do: move, ids: [b], dy: 30}");
    CHECK_THAT(documents::battle_report(scene.game(), LengthUnit::Centimetre).toStdString(),
               mentions("Ambush moves 3 cm") && !mentions("Ambush moves 7 cm"));
}

TEST_CASE("No finding points at the gap that a hidden unit fills") {
    Scene scene = Scene::fantasy_warlord()
                      .character("maud", "at: [900, 660]")
                      .unit("a", "brigade: maud")
                      .unit("b", "brigade: maud, hidden: true, at: [1020, 600]")
                      .unit("c", "brigade: maud, at: [1140, 600]");
    REQUIRE(scene.findings() == "none");
    CHECK(rules::Handout(scene.game()).report().findings.empty());
    CHECK(rules::Handout(scene.game(), {"blue"}).report().findings.empty());
    CHECK_THAT(documents::battle_report(scene.game(), LengthUnit::Centimetre).toStdString(), !mentions("no control"));
}

TEST_CASE("Hidden pieces leave no gap among the numbers of the markers") {
    Scene scene = Scene::fantasy_warlord().unit("a").unit("b", "hidden: true, at: null").unit("c", "at: null");
    const auto tag_of = [&](const rules::Audience& audience) {
        return rules::marker_on(rules::missing_markers(scene.battle(), audience).markers, "c")->tag;
    };
    CHECK(tag_of({.umpire = true}) == tag_of({}));
    // Nor does one that is revealed later, by following another that is still hidden.
    const act::Mark all = rules::missing_markers(scene.battle(), {.umpire = true});
    CHECK(rules::marker_on(all.markers, "b")->tag != tag_of({}) + 1);
}
