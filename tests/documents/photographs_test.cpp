#include "sandtable/documents/battle_report.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/views.hpp"
#include "sandtable/vision/picture.hpp"
#include "support/catch.hpp"
#include "support/scene.hpp"

#include <QRegularExpression>

using namespace sandtable;

namespace {

Picture plain_photograph(const Battle& battle, const QColor& colour) {
    QImage pixels(3000, 2000, QImage::Format_RGB32);
    pixels.fill(colour);
    return vision::turn_photograph(battle, pixels, colour.name().toStdString());
}

} // namespace

TEST_CASE("Each turn keeps its last photograph, and a report holds each picture once, at the size shown") {
    support::Scene scene = support::Scene::fantasy_warlord().unit("a");
    Picture map = plain_photograph(scene.battle(), Qt::gray);
    map.photograph = false;
    scene.play(Action{act::Put{.pictures = {map}}}).play("{do: start}");
    for (const QColor colour : {Qt::red, Qt::green}) {
        scene.play(Action{act::Put{.pictures = {plain_photograph(scene.battle(), Qt::black)}}});
        scene.play(Action{act::Put{.pictures = {plain_photograph(scene.battle(), colour)}}});
        scene.play("{do: end-turn}");
    }
    const Game game = io::parse_battle(io::battle_text(scene.game()), "a.battle.json");
    CHECK(game.battle.pictures.size() == 1);
    REQUIRE(rules::replayed(game.battle, 1).pictures.size() == 2);
    CHECK(rules::replayed(game.battle, 1).pictures.back().name == "#ff0000");

    const QByteArray report = documents::battle_report({game, {.umpire = true}}, LengthUnit::Centimetre);
    CHECK(report.count("data:image/") == 3);
    CHECK(documents::battle_report(game, LengthUnit::Centimetre).count("data:image/") == 1);
    const QString svg = render::map_as_svg(game, 900, LengthUnit::Centimetre);
    const QString embedded = QRegularExpression("image/jpeg;base64,([^\"]*)").match(svg).captured(1);
    CHECK(QImage::fromData(QByteArray::fromBase64(embedded.toLatin1())).width() == Approx(850).margin(50));
}
