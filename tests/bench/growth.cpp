// Work that could grow faster than its input, each timed at some size and at ten times that.
#include "grand_battle.hpp"
#include "gui/sheet/turn_sheet.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QApplication>
#include <QPainter>
#include <fmt/format.h>

namespace sandtable::bench {
namespace {

double play_ms(const Game& game, const Actions& actions) {
    return median_ms(
        [&] { static_cast<void>(std::get<Applied>(rules::apply_all(*game.ruleset, game.battle, actions))); });
}

double moves_ms(int units, int moves) {
    const Game game = in_play(grand_battle(units));
    Actions actions;
    for (int move = 0; move < moves; ++move) {
        actions.push_back({act::Move{{fmt::format("u{}", move % units)}, {0, 0.1}}});
    }
    return play_ms(game, actions);
}

/// Every piece starts in reserve, and each side has half of the table.
double deploy_ms(int units) {
    Game game = grand_battle(units);
    Battle& battle = game.battle;
    const Size half{battle.table.width, battle.table.depth / 2};
    battle.sides[0].zone = Bounds::of({0, half.depth}, half);
    battle.sides[1].zone = Bounds::of({}, half);
    for (auto& unit : battle.units) {
        unit.edit().at.reset();
    }
    for (auto& character : battle.characters) {
        character.edit().at.reset();
    }
    return median_ms([&] { static_cast<void>(planning::deploy(game)); });
}

/// Selecting a unit while the turn sheet asks for everybody's orders.
double orders_page_ms(int units) {
    gui::MainWindow window;
    window.resize(screen_size);
    window.show();
    window.editor().document().start(grand_battle(units));
    window.commands().start_battle.trigger();
    QApplication::processEvents();
    if (!window.panels().sheet->takes_orders()) {
        throw std::logic_error("the benchmark's battle asks for no orders");
    }
    int step = 0;
    return median_ms([&] {
        window.editor().select({fmt::format("u{}", ++step % units)});
        QApplication::processEvents();
    });
}

double heap_ms(int units) {
    Game game = grand_battle(units);
    game.battle.characters.clear();
    for (auto& unit : game.battle.units) {
        unit.edit().at = Pose{{500, 500}, 0};
        unit.edit().brigade.clear();
        unit.edit().formation = "line";
        unit.edit().files = 5;
    }
    return median_ms([&] { static_cast<void>(rules::check(*game.ruleset, game.battle)); });
}

double river_ms(int points) {
    Game game = grand_battle(20);
    Terrain river{.id = "river", .type = "river", .region = {.width = 60}};
    for (int i = 0; i < points; ++i) {
        river.region.points.push_back({game.battle.table.width * i / points, 300.0 + 40 * (i % 2)});
    }
    game.battle.terrain.edit() = {river};
    const Report report = rules::check(*game.ruleset, game.battle);
    const auto view = render::Viewport::fitting(game.battle.table_bounds(), screen_size, 0);
    QImage image(screen_size, QImage::Format_RGB32);
    return median_ms([&] {
        QPainter painter(&image);
        render::paint_ground(painter, {*game.ruleset, game.battle, report, view});
    });
}

double nudge_ms(int stands) {
    Game game = grand_battle(4);
    game.battle.units.resize(1);
    game.battle.units[0].edit().count = stands;
    game.battle.units[0].edit().files = 25;
    game.battle = std::get<Applied>(rules::apply(*game.ruleset, game.battle, {act::Loosen{"u0"}})).battle;
    game.battle.units[0].edit().stands[7].pose.position.y += 15;
    return median_ms([&] {
        const Outcome moved = rules::apply(*game.ruleset, game.battle, {act::Move{{"u0"}, {1, 0}}});
        static_cast<void>(rules::check(*game.ruleset, std::get<Applied>(moved).battle));
    });
}

} // namespace

std::vector<Growth> growths() {
    return {{"deploy", "units", 200, deploy_ms},
            {"move each once", "units", 100, [](int units) { return moves_ms(units, units); }},
            {"a turn of 200 units", "moves", 1000, [](int moves) { return moves_ms(200, moves); }},
            {"pick a unit to order", "units", 200, orders_page_ms},
            {"check one heap", "units", 1000, heap_ms},
            {"draw a jagged river", "points", 1000, river_ms},
            {"nudge loose stands", "stands", 100, nudge_ms}};
}

} // namespace sandtable::bench
