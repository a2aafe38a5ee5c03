#include "sandtable/io/terrain_lists.hpp"
#include "support/lists.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

using namespace sandtable;
using namespace sandtable::support;

namespace {

io::TerrainList terrain_in(const QString& text, const std::string& ruleset = "layout-only") {
    return io::read_terrain_list(text, "list", *empty_game(ruleset).ruleset);
}

Game table_of(const Game& game, const planning::TerrainPieces& pieces, unsigned seed) {
    return after(game, planning::make_table(game, pieces, seed).actions);
}

Game themed_table(const Game& game, const std::string& theme, unsigned seed) {
    return table_of(game, planning::pieces_of_theme(game, *io::table_themes().find(theme), seed), seed);
}

} // namespace

TEST_CASE("A list of terrain may be typed or saved in many ways") {
    const QString text = GENERATE("2 woods, 30 x 20 cm", "Woods x2 300x200mm", "2x Forest (30 cm by 20 cm)",
                                  "- 2 WOODS: 20 × 30 CM\r\n\r\n", "My terrain (cm)\n\n2 woods 30 x 20",
                                  "wood,2,30 cm,20 cm", "wood;2;30,0 x 20,0 cm", "Wood\t2\t30cm\t20cm",
                                  "\"wood\",\"2\",\"30 x 20 cm\"", "Type,Count,Width (cm),Depth (cm)\nwood,2,30,20",
                                  "Depth (cm);Painted;Width (cm);Qty;Type\n20,0;2019;30;2.0;wood",
                                  "2\u00a0woods 30\u00a0x\u00a020\u00a0cm", "wood 30 x 20 cm\nwood 0.3 x 0.2 m");
    CAPTURE(text.toStdString());
    const io::TerrainList list = terrain_in(text);
    CHECK(lines_of(list.problems).empty());
    REQUIRE(list.pieces.size() == 2);
    CHECK(list.pieces[1] == planning::TerrainPiece{"wood", {300, 200}});
}

TEST_CASE("A piece of terrain may have a name, inch marks, or one length") {
    const io::TerrainList list = terrain_in("Old mill 4\" x 3\"\nRiver 6 ft\nHill 10 in");
    REQUIRE(list.pieces.size() == 3);
    CHECK(list.pieces[0].name == "Old mill");
    CHECK(list.pieces[0].size.width == Approx(101.6));
    CHECK(list.pieces[1].size.depth == Approx(76.2));
    CHECK(list.pieces[2].size == Size{254, 254});
}

TEST_CASE("A club's usual pieces are all known, and all find a place") {
    const io::TerrainList list =
        terrain_in("3 woods 10x7\"\n2 hills 12 x 8 in\nRuined chapel 7x5 in\nPond 6\" round\n"
                   "Watchtower 4x4 in\nRoad 4ft x 3in\n2 cottages 5x4 in\nGraveyard 8 by 6 in");
    REQUIRE(list.pieces.size() == 12);
    CHECK(list.pieces[6].name.empty());
    for (unsigned seed = 0; seed < 20; ++seed) {
        CHECK(table_of(empty_game("layout-only"), list.pieces, seed).battle.terrain->size() == 12);
    }
}

TEST_CASE("A line of terrain that is unclear is refused by its number, and one that the rules lack is noted") {
    CHECK_THAT(lines_of(terrain_in("hill 30 x 20 cm\nwood 12 x 8").problems),
               mentions("list:2:1") && mentions("no unit"));
    CHECK_THAT(lines_of(terrain_in("2 woods").problems), mentions("no size"));
    CHECK_THAT(lines_of(terrain_in("2 woods 3 hills 12 x 8 in").problems), mentions("more numbers"));
    CHECK_THAT(lines_of(terrain_in("201 walls 6 in").problems), mentions("limit of 200"));
    CHECK_THAT(lines_of(terrain_in(QString(100'001, 'a')).problems), mentions("limit of 100,000"));
    const io::TerrainList list = terrain_in("hill 30 x 20 cm\nlaunch pad 10 x 10 cm");
    CHECK(list.pieces.size() == 1);
    CHECK_THAT(lines_of(list.notes), mentions("\"launch pad 10 x 10 cm\" is left out"));
}

TEST_CASE("A table of one's own pieces has each at its size, and says what it adds or leaves out") {
    const Game bare = empty_game("rank-and-file");
    const auto pieces =
        terrain_in(
            "3 woods 30 x 20 cm\nhill 40 x 25 cm\nhouse 10 x 10 cm\nwall 15 cm\nriver 220 x 6 cm\nroad 140 x 5 cm")
            .pieces;
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Game game = table_of(bare, pieces, seed);
        for (const Terrain& terrain : *game.battle.terrain) {
            CAPTURE(seed, terrain.type);
            const auto own = std::ranges::find(pieces, terrain.type, &planning::TerrainPiece::type);
            const Size size = terrain.region.size();
            if (terrain.type == "river" || terrain.type == "road") {
                CHECK(size.width <= own->size.width + 1);
            } else if (terrain.type != "ford") {
                CHECK(size.width == Approx(own->size.width).margin(1));
                CHECK(size.depth == Approx(own->size.depth).margin(1));
            }
        }
    }
    CHECK_THAT(planning::make_table(bare, pieces, 1).notes.at(0).text(LengthUnit::Inch),
               mentions("ford that is not among your pieces"));
    CHECK_THAT(planning::make_table(bare, terrain_in("hill 3 x 2 m").pieces, 1).notes.at(0).text(LengthUnit::Inch),
               mentions("no room for hill"));
}

TEST_CASE("A made table is fair: each half has much the same ground of each type") {
    const Game bare = empty_game("rank-and-file");
    for (unsigned seed = 0; seed < 200; ++seed) {
        const Game game = themed_table(bare, io::table_themes()[seed % io::table_themes().size()].id, seed);
        double ahead = 0;
        for (const Terrain& terrain : *game.battle.terrain) {
            const Size size = terrain.region.size();
            const double from_middle = terrain.region.bounds().centre().y - 600;
            const bool is_feature = !terrain.region.width && terrain.type != "ford";
            ahead += is_feature && std::abs(from_middle) > 50 ? std::copysign(size.width * size.depth, from_middle) : 0;
        }
        CAPTURE(seed);
        CHECK(std::abs(ahead) < 0.01 * 1800 * 1200);
    }
}

TEST_CASE("Roads and rivers curve, and a road crosses at a bridge") {
    const Game bare = empty_game("rank-and-file");
    int crossings = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        const std::vector<Terrain> all = *themed_table(bare, "river-valley", seed).battle.terrain;
        const Region& river = std::ranges::find(all, "river", &Terrain::type)->region;
        CAPTURE(seed);
        CHECK(river.size().width > 1.002 * norm(river.points.back() - river.points.front()));
        for (const Terrain& road : all) {
            for (const Vec point : road.type == "road" ? road.region.points : std::vector<Vec>()) {
                const auto carries = [&](const Terrain& each) {
                    return (each.type == "bridge" || each.type == "ford") && each.region.contains(point);
                };
                crossings += river.contains(point) ? 1 : 0;
                CHECK((!river.contains(point) || std::ranges::any_of(all, carries)));
            }
        }
    }
    CHECK(crossings > 20);
}

TEST_CASE("A seed repeats its table, which keeps locked terrain and keeps clear of the pieces") {
    Game game = Scene::rank_and_file()
                    .unit("a")
                    .terrain("hill", {100, 400}, {300, 300})
                    .terrain("wood", {1400, 400}, {300, 300})
                    .game();
    game.battle.terrain.edit()[0].locked = true;
    CHECK(themed_table(game, "forest", 7).battle == themed_table(game, "forest", 7).battle);
    CHECK(themed_table(game, "forest", 7).battle != themed_table(game, "forest", 8).battle);
    for (unsigned seed = 0; seed < 20; ++seed) {
        const std::vector<Terrain> all = *themed_table(game, "fens", seed).battle.terrain;
        CHECK(all.front() == game.battle.terrain->front());
        for (const Terrain& terrain : all) {
            CHECK(terrain.region != game.battle.terrain->back().region);
            CHECK((terrain.type == "road" || !terrain.region.swept_by(Box::at({{900, 600}}, {100, 80}))));
        }
    }
}

TEST_CASE("Sides on the short edges get the same table, turned") {
    Game across = empty_game("rank-and-file");
    Game along = across;
    along.battle.table = {1200, 1800};
    along.battle.sides = {{.id = "red", .facing = 90}, {.id = "blue", .facing = 270}};
    const Vec one = themed_table(across, "farmland", 3).battle.terrain->front().region.points.front();
    CHECK(themed_table(along, "farmland", 3).battle.terrain->front().region.points.front() == Vec{one.y, one.x});
}
