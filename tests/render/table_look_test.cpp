#include "sandtable/io/battle_file.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/check.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QPainter>

namespace sandtable::support {
namespace {

/// The table at the size that it has in a laptop's window, where a base of 20 mm is 9 pixels wide.
QImage laptop_picture(const Game& game, const render::MapOptions& options, const Ids& chosen = {}) {
    const Report report = rules::check(*game.ruleset, game.battle);
    QImage image(850, 650, QImage::Format_RGB32);
    QPainter painter(&image);
    const render::Map map{*game.ruleset, game.battle, report, {{-40, -40}, 0.45, image.size()}, options};
    render::paint_map(painter, map);
    render::paint_selection(painter, map, chosen);
    return image;
}

int unlike_pixels(const QImage& one, const QImage& other) {
    int count = 0;
    for (int y = 280; y < 320; ++y) {
        for (int x = 390; x < 460; ++x) {
            count += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > 40 ? 1 : 0;
        }
    }
    return count;
}

} // namespace

TEST_CASE("Troops on the same bases can be told apart by their signs") {
    const Ids sorts{"type: infantry", "weapons: [bow]", "weapons: [spear]",  "weapons: [pike]",
                    "type: cavalry",  "type: monster",  "type: war-machine", "type: chariot"};
    std::vector<QImage> pictures;
    pictures.reserve(sorts.size());
    for (const std::string& sort : sorts) {
        pictures.push_back(laptop_picture(Scene::rank_and_file().unit("a", "base: [20, 20], files: 5, " + sort).game(),
                                          {.names = false}));
    }
    for (std::size_t i = 0; i < sorts.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            CAPTURE(sorts[i], sorts[j]);
            CHECK(unlike_pixels(pictures[i], pictures[j]) >= 15);
        }
    }
}

TEST_CASE("A unit has a white front, and a yellow outline when it is chosen") {
    Scene scene = Scene::rank_and_file().unit("a");
    // Its front is at y = 288 and its rear at 324, from x = 400 to 445.
    const QImage plain = laptop_picture(scene.game(), {});
    CHECK(qGray(plain.pixel(405, 289)) > 215);
    CHECK(plain.pixelColor(405, 322) == render::side_colour(scene.battle(), "red"));
    CHECK(plain.pixelColor(405, 285) == render::colours::cloth);
    CHECK(laptop_picture(scene.game(), {}, {"a"}).pixelColor(405, 285) == render::colours::selection);
}

TEST_CASE("The surround is the caller's colour, and has rulers only when they are asked for") {
    const Game game = Scene::rank_and_file().game();
    const QColor night(20, 22, 24);
    const QImage plain = laptop_picture(game, {.surround = night});
    CHECK(plain.pixelColor(2, 2) == night);
    CHECK(plain.pixelColor(400, 640) == night);
    CHECK(laptop_picture(game, {.rulers = true, .surround = night}).pixelColor(2, 2) != night);
}

TEST_CASE("The legend explains the signs of weapons, in a battle that carries older rules too") {
    Game armed = io::load_battle(source_path("tests/data/mid-phase/rank-and-file.battle.json"));
    armed.battle.units.front().edit().weapons = {"pike", "bow"};
    CHECK_THAT(render::map_as_svg(armed, 900, LengthUnit::Inch).toStdString(),
               mentions("ike<") && mentions(">Bow") && mentions(R"(stroke-linejoin="round" xml:space)"));
}

TEST_CASE("The legend says when stand-in values are in use") {
    const auto svg_of = [](const QString& example) {
        const Game game = io::load_battle(":/examples/" + example + ".battle.json");
        return render::map_as_svg(game, 900, LengthUnit::Inch).toStdString();
    };
    CHECK_THAT(svg_of("1-chinhat"), mentions("Stand-in values"));
    CHECK_THAT(svg_of("4-millers-cross"), !mentions("Stand-in values"));
}

} // namespace sandtable::support
