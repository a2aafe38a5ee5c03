#include "grand_battle.hpp"

#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/encounter.hpp"

#include <fmt/format.h>

#include <random>

namespace sandtable::bench {

Game grand_battle(int units) {
    constexpr Size plot{560, 300};
    Game game{io::load_ruleset("fantasy-warlord")};
    Battle& battle = game.battle;
    const int brigades = units / 4;
    const int columns = static_cast<int>(std::ceil(std::sqrt(brigades)));
    const int rows = (brigades + columns - 1) / columns;
    battle.name = "Grand battle";
    battle.ruleset = game.ruleset->id;
    battle.table = {columns * plot.width + 100, rows * plot.depth + 100};
    battle.sides = {{"red"}, {"blue"}};

    std::mt19937 random(1857);
    const auto about = [&](double spread) { return (static_cast<double>(random() % 2001) / 1000 - 1) * spread; };
    for (int brigade = 0; brigade < brigades; ++brigade) {
        const int row = brigade / columns;
        const bool red = 2 * row >= rows;
        const Vec middle{50 + (brigade % columns + 0.5) * plot.width, 50 + (row + 0.5) * plot.depth};
        const Frame frame({middle, (red ? 0 : 180) + about(14)});
        Character& commander = battle.characters.emplace_back().edit();
        commander.id = fmt::format("c{}", brigade);
        commander.name = fmt::format("Captain {}", brigade + 1);
        commander.side = red ? "red" : "blue";
        commander.race = "human";
        commander.record.values["cf"] = 4.0;
        commander.base = Size{20, 20};
        commander.at = frame.to_table(Pose{{-60, 55}, 0});
        for (int place = 0; place < 4; ++place) {
            const bool column = place == 3 && brigade % 2 == 0;
            Unit& unit = battle.units.emplace_back().edit();
            unit.id = fmt::format("u{}", 4 * brigade + place);
            unit.name = fmt::format("Regiment {}", 4 * brigade + place + 1);
            unit.side = commander.side;
            unit.type = "infantry";
            unit.race = "human";
            unit.count = 20;
            unit.weapons = {"spear"};
            unit.base = Size{20, 20};
            unit.formation = column ? "column" : "line";
            unit.files = column ? 3 : 5;
            unit.brigade = commander.id;
            unit.at = frame.to_table(Pose{{(place - 1.5) * 122 - (column ? 15 : 0), -50}, about(6)});
        }
        if (brigade % 3 == 0) {
            Terrain wood{.id = fmt::format("t{}", brigade), .type = brigade % 2 == 0 ? "wood" : "fen"};
            for (int corner = 0; corner < 12; ++corner) {
                wood.region.points.push_back(middle + Vec{200, 120} + ahead_of(30 * corner) * (120 + about(30)));
            }
            battle.terrain.edit().push_back(std::move(wood));
        }
    }
    const Size table = battle.table;
    battle.terrain.edit().push_back(
        {.id = "road",
         .type = "road",
         .region = {{{table.width * 0.4, 0}, {table.width * 0.5, table.depth / 2}, {table.width * 0.45, table.depth}},
                    70}});
    return game;
}

Game in_play(Game game) {
    game.battle.turn = 1;
    for (auto& unit : game.battle.units) {
        unit.edit().move = 240;
        unit.edit().record.values["charge_bonus"] = 60.0;
    }
    return game;
}

Game armies_face_to_face(int units, const QString& ruleset) {
    Game game{io::load_ruleset(ruleset), io::empty_battle(ruleset.toStdString())};
    Battle& battle = game.battle;
    battle.table = {36.0 * units, 1200};
    battle.sides[0].zone = Bounds::of({0, 700}, {battle.table.width, 500});
    battle.sides[1].zone = Bounds::of({0, 0}, {battle.table.width, 500});
    const auto perform = [&](const Actions& actions) {
        battle = std::get<Applied>(rules::apply_all(*game.ruleset, battle, actions)).battle;
    };
    perform(planning::make_table(game, planning::pieces_of_theme(game, io::table_themes().front(), 1), 1).actions);
    for (int i = 0; i < units; ++i) {
        const int sort = i / 2 % 4;
        Unit unit = rules::sample_troops(*game.ruleset, game.ruleset->types.at(sort == 0 ? 1 : 0));
        unit.id = "u" + std::to_string(i);
        unit.name += ' ' + std::to_string(i);
        unit.side = battle.sides[i % 2].id;
        unit.weapons = {sort < 2 ? "spear" : "bow"};
        battle.units.emplace_back(std::move(unit));
    }
    perform(planning::deploy(game).actions);
    return game;
}

} // namespace sandtable::bench
