#include "render/labels/labels.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/check.hpp"
#include "support/catch.hpp"
#include "support/lots.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QRegularExpression>
#include <fmt/format.h>

namespace sandtable::support {
namespace {

/// The labels of a battle, at the size that the table has in a laptop's window.
struct LabelledTable {
    explicit LabelledTable(const Game& game, std::string_view chosen = {}, bool names = true)
        : report(rules::check(*game.ruleset, game.battle)),
          map{*game.ruleset,
              game.battle,
              report,
              render::Viewport::fitting(game.battle.table_bounds(), image.size(), 10),
              {.names = names}},
          labels(render::Labeller(map, tags).place(chosen)) {}

    [[nodiscard]] const render::Label& of(std::string_view id) const {
        const auto found =
            std::ranges::find_if(labels, [&](const render::Label& each) { return each.piece->id == id; });
        REQUIRE(found != labels.end());
        return *found;
    }
    [[nodiscard]] std::string text(std::string_view id) const { return of(id).tag->text().toStdString(); }

    /// Each label that lies on a base of another piece, on another label, or partly out of view.
    [[nodiscard]] Ids clashes() const {
        Ids found;
        for (const render::Label& label : labels) {
            const auto note = [&](bool clash, const std::string& with) {
                if (clash && with != label.piece->id) {
                    found.push_back(label.piece->id + " on " + with);
                }
            };
            const auto lies_on = [&](const Stand& stand) {
                return map.view.to_screen(stand.box()).intersects(QPolygonF(label.area));
            };
            for (std::size_t i = 0; i < report.units.size(); ++i) {
                note(std::ranges::any_of(report.units[i].stands, lies_on), map.battle.units[i]->id);
            }
            for (std::size_t i = 0; i < report.characters.size(); ++i) {
                note(lies_on(*report.characters[i].stand), map.battle.characters[i]->id);
            }
            for (const render::Label& other : labels) {
                note(other.area.intersects(label.area), other.piece->id);
            }
            note(!QRectF(image.rect()).contains(label.area), "the edge");
        }
        return found;
    }

    QImage image{850, 650, QImage::Format_RGB32};
    QPainter painter{&image};
    render::NameTags tags{painter};
    Report report;
    render::Map map;
    std::vector<render::Label> labels;
};

/// Units of all sizes at all angles, some on top of others, and a third of them disordered.
Scene jumbled_table(unsigned seed, int units) {
    Lots lots(seed);
    Scene scene = Scene::fantasy_warlord();
    for (int i = 0; i < units; ++i) {
        const int x = lots.between(50, 1750);
        const int y = lots.between(50, 1150);
        const int facing = lots.one_in(3) ? 180 : lots.between(0, 359);
        const int files = lots.between(2, 12);
        scene.unit(fmt::format("u{}", i),
                   fmt::format("name: 'Grand Regiment {}', count: {}, files: {}, disordered: {}, at: [{}, {}, {}]", i,
                               2 * files, files, i % 3 == 0, x, y, facing));
        if (i % 8 == 0) {
            scene.character(fmt::format("c{}", i), fmt::format("at: null, leads: u{}", i));
        }
    }
    return scene;
}

} // namespace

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
        CHECK(map.contains(QRegularExpression(QString(">\\s*[GR][^<]*%1\\s*<").arg(100 + i))));
    }
}

TEST_CASE("In the examples every piece is named, hardly any in short, and no label lies on another piece") {
    const QString example = GENERATE("1-chinhat", "2-amberford", "4-millers-cross");
    const Game game = io::load_battle(source_path("resources/examples/" + example + ".battle.json"));
    const LabelledTable table(game);
    CHECK_THAT(table.clashes(), Catch::Matchers::Equals(Ids()));
    CHECK(table.labels.size() == game.battle.units.size() + game.battle.characters.size());
    const auto is_short = [&](const auto& unit) { return !table.text(unit->id).ends_with(unit->name); };
    CHECK(std::ranges::count_if(game.battle.units, is_short) <= 1);
}

TEST_CASE("No name or counter lies on another piece, however crowded the table") {
    const unsigned seed = GENERATE(range(1U, 9U));
    const bool names = GENERATE(true, false);
    CAPTURE(seed, names);
    Scene scene = jumbled_table(seed, 15 * static_cast<int>(seed));
    const LabelledTable table(scene.game(), {}, names);
    CHECK_THAT(table.clashes(), Catch::Matchers::Equals(Ids()));
    CHECK(table.labels.size() >= scene.battle().units.size() / (names ? 2 : 4));
}

TEST_CASE("While a unit is dragged the other names stay put, unless it comes in their way") {
    Scene scene = Scene::fantasy_warlord().unit("a", "at: [300, 300]").unit("b", "at: [900, 300]").unit("c");
    const Game before = scene.game();
    LabelledTable first(before);
    render::Labeller labeller(first.map, first.tags);
    std::ignore = labeller.place();
    const render::KeptLabels kept = labeller.keep();

    LabelledTable later(scene.play("{do: place, id: c, at: {x: 300, y: 345}}").game());
    later.labels = render::Labeller(later.map, later.tags).place({}, &kept);
    CHECK(later.of("b").tag == &*kept.labels.at(1).tag);
    CHECK(later.of("a").area != first.of("a").area);
    CHECK_THAT(later.clashes(), Catch::Matchers::Equals(Ids()));
}

TEST_CASE("A name lies behind its unit, whichever way that faces") {
    const int facing = GENERATE(0, 40, 90, 180, 225, 270);
    Scene scene = Scene::fantasy_warlord().unit("a", fmt::format("name: Archers, at: [900, 600, {}]", facing));
    const LabelledTable table(scene.game());
    const Vec offset = table.map.view.to_table(table.of("a").area.center()) - scene.laid("a").body().centre;
    CHECK(dot(offset, ahead_of(facing)) < -scene.laid("a").body().half_depth);
    CHECK(norm(offset) < 100);
    CHECK(table.of("a").leader.isNull());
}

TEST_CASE("Choosing a piece moves no label") {
    Scene scene = jumbled_table(3, GENERATE(60, 320));
    const LabelledTable before(scene.game());
    const LabelledTable after(scene.game(), "u7");
    int moved = 0;
    for (const render::Label& label : before.labels) {
        moved += label.piece->id != "u7" && after.of(label.piece->id).area != label.area ? 1 : 0;
    }
    CHECK(moved == 0);
}

TEST_CASE("A label gives states and orders in words where there is room, and a counter where names are off") {
    Scene scene = Scene::rank_and_file().with("table: {width: 1220, depth: 915}");
    scene.unit("a", "name: 'Border Riders', disordered: true, at: [300, 300]");
    scene.unit("b", "name: 'Fell Giant', hits_held: 2, at: [600, 300]");
    scene.unit("c", "name: Archers, hits_held: 1, at: [900, 300]");
    Game game = scene.game();
    game.battle.units.back().edit().orders = {{.order = "hold"}};
    const LabelledTable table(game);
    CHECK(table.text("a") == "Border Riders · disordered");
    CHECK(table.text("b") == "Fell Giant · 2 hits");
    CHECK(table.text("c") == "Archers · 1 hit · Hold");
    CHECK(LabelledTable(game, {}, false).text("c") == "H1 Hold");

    game.battle.units.back().edit().record.values = {{"disordered", true}, {"engaged", true}};
    game.battle.units.back().edit().orders = {{.order = "charge"}};
    CHECK(LabelledTable(game).text("c") == "Archers disordered in close combat · Charge");
}

TEST_CASE("The units of a brigade and their commander share a letter") {
    const Game game = io::load_battle(source_path("resources/examples/2-amberford.battle.json"));
    const LabelledTable table(game);
    CHECK(table.text("maud") == "A ★ Queen Maud");
    CHECK(table.text("guard") == "A Queen's Guard");
    CHECK(table.text("pikes") == "A Amber Pikes");
    CHECK(table.text("silver-spears") == "B Silver Spears");
    CHECK(table.text("militia") == "Town Militia");
}

} // namespace sandtable::support
