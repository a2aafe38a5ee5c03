#include "render/labels.hpp"
#include "sandtable/render/export.hpp"
#include "support/catch.hpp"
#include "support/scene.hpp"

#include <QRegularExpression>
#include <fmt/format.h>

namespace sandtable::support {

TEST_CASE("A name's initials keep its number, and leave out its small words") {
    const auto [name, initials] = GENERATE(table<QString, QString>({{"Knights of the Ford", "KF"},
                                                                    {"The Fen Hag", "FH"},
                                                                    {"Goblins 2", "Gob2"},
                                                                    {"32nd Native Infantry", "32NI"},
                                                                    {"Éored", "Éor"},
                                                                    {"???", "???"}}));
    CHECK(render::initials_of(name) == initials);
}

TEST_CASE("Every piece of a crowded table has a label, however short") {
    constexpr int units = 60;
    Scene scene = Scene::fantasy_warlord();
    for (int i = 0; i < units; ++i) {
        scene.unit(fmt::format("u{}", i), fmt::format("name: 'Grand Regiment {}', at: [{}, {}, 0]", 100 + i,
                                                      100 + 105 * (i % 15), 500 + 45 * (i / 15)));
    }
    const QString map = render::map_as_svg(scene.game(), 800, LengthUnit::Centimetre);
    for (int i = 0; i < units; ++i) {
        CAPTURE(i);
        CHECK(map.contains(QRegularExpression(QString(">\\s*G[^<]*%1\\s*<").arg(100 + i))));
    }
}

} // namespace sandtable::support
