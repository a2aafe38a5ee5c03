#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/play/referee.hpp"
#include "support/armies.hpp"

#include <set>

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// An example's armies in reserve, on a bare table of 6 by 4 feet with no scenario.
Game armies_of_example(const QString& name) {
    Game game = io::load_battle(":/examples/" + name + ".battle.json");
    game = after(game, planning::take_off(game.battle, game.battle.piece_ids()));
    game.battle.terrain = std::vector<Terrain>();
    game.battle.scenario = {};
    game.battle.table = {1829, 1219};
    for (Side& side : game.battle.sides) {
        side.zone = planning::usual_zone_for(game.battle.table, facing_of_side(game.battle, side));
    }
    return game;
}

/// Whether a block of the usual size could go from the bottom edge to the top, over no bad going but a crossing.
bool has_way_across(const Game& game) {
    constexpr int step = 20;
    const auto is_open = [&](int x, int y) {
        const auto is_on = [&](Vec point, const auto& is_such) {
            return std::ranges::any_of(*game.battle.terrain, [&](const Terrain& each) {
                return is_such(*game.ruleset->terrain.find(each.type)) && each.region.bounds().meets({point, point}) &&
                       each.region.contains(point);
            });
        };
        return std::ranges::all_of(std::array{-60, -30, 0, 30, 60}, [&](int aside) {
            const Vec point{1.0 * x + aside, 1.0 * y};
            return game.battle.table_bounds().meets({point, point}) &&
                   (is_on(point, std::mem_fn(&TerrainType::is_crossing)) || !is_on(point, [](const TerrainType& type) {
                        return type.bad_going || type.passable.constant() != 1;
                    }));
        });
    };
    std::set<std::pair<int, int>> seen;
    std::vector<std::pair<int, int>> next{
        {static_cast<int>(game.battle.table.width) / 2, static_cast<int>(game.battle.table.depth)}};
    while (!next.empty()) {
        const auto [x, y] = next.back();
        next.pop_back();
        if (y < step) {
            return true;
        }
        if (seen.emplace(x, y).second && is_open(x, y)) {
            next.insert(next.end(), {{x, y + step}, {x - step, y}, {x + step, y}, {x, y - step}});
        }
    }
    return false;
}

/// Whether novices come to blows, or to shooting that tells.
bool armies_meet(Game game, unsigned seed) {
    constexpr int most_turns = 20;
    game.battle.scenario.turns = most_turns;
    std::stop_source met;
    const auto watch = [&](const play::PlayedStep& step) {
        if (std::ranges::any_of(step.after.battle().units,
                                [](const auto& unit) { return unit->this_turn.met_enemy || unit->losses > 0; })) {
            met.request_stop();
        }
    };
    std::ignore = play::play_out(play::Position(game), play::every_side(game.battle, play::player_named("novice")),
                                 seed, {.last_turn = most_turns, .on_step = watch, .stop = met.get_token()});
    return met.stop_requested();
}

void hold_tables_to_account(const Game& bare, unsigned seeds) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const planning::TableTheme& theme = io::table_themes()[seed % io::table_themes().size()];
        CAPTURE(bare.ruleset->id, theme.id, seed);
        const planning::MadeTable table =
            planning::make_table(bare, planning::pieces_of_theme(bare, theme, seed), seed);
        CHECK(table.placed >= 3);
        const Game made = after(bare, table.actions);
        const planning::Deployment deployment = planning::deploy(made);
        const Game deployed = after(made, deployment.actions);
        CHECK(deployment.left_over.empty());
        CHECK(errors_of(deployed).empty());
        CHECK(has_way_across(made));
        CHECK(armies_meet(deployed, seed));
    }
}

} // namespace

TEST_CASE("On each of 200 made tables both armies deploy, and then meet") {
    hold_tables_to_account(armies_of_example("4-millers-cross"), 200);
}

TEST_CASE("So do the larger armies of the published games", "[.made-tables]") {
    hold_tables_to_account(armies_of_example(GENERATE("1-chinhat", "2-amberford")), 200);
}
