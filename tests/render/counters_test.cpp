#include "gui/raid/raid.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/check.hpp"
#include "support/mentions.hpp"

#include <QPainter>

namespace sandtable::support {

TEST_CASE("The states of units and characters are on the map, and the legend explains the counters in use") {
    Game game = raid();
    game.battle.units.front().edit().orders = {{.order = "shoot", .revealed = true}};
    CHECK_THAT(render::map_as_svg(game, 900, LengthUnit::Centimetre).toStdString(),
               mentions("1 hit") && mentions("wounded") && mentions(">Sh<") && mentions(">Hits<") &&
                   mentions(">Wounded<") && mentions(">Shoot<") && !mentions("Pinned") && !mentions("Advance"));
}

TEST_CASE("A commander's reach is drawn for the nearest and the furthest of his units' ranges") {
    const Game game = raid();
    const Report report = rules::check(*game.ruleset, game.battle);
    QImage image(900, 600, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    render::paint_command(painter, {*game.ruleset, game.battle, report, {{}, 1, image.size()}, {}}, {"maud"});
    // Her front is at y = 520, and her units have radii of 30 and 40 cm.
    const auto shade_at = [&](int y) { return image.pixelColor(400, y).alpha(); };
    CHECK(shade_at(115) == 0);
    CHECK(shade_at(125) > 0);
    CHECK(shade_at(215) == shade_at(125));
    CHECK(shade_at(225) > shade_at(215));
}

} // namespace sandtable::support
